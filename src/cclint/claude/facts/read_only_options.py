"""Commands that are read-only with some options alone. Each option was observed.

Each command has the options that leave it read-only, and those that do not. One that takes a value ends in `=`.
"""

OPTIONS: dict[str, tuple[str, str]] = {
    "base64": ("-d -w= --decode", "-i"),
    "date": ("-u -R -I -d= -r= --date= --rfc-3339= --utc", ""),
    "docker images": ("-q --frob", ""),
    "docker inspect": ("-f= --type= --format=", ""),
    "docker logs": ("-f --tail= -n= --since= -t --follow --timestamps", ""),
    "docker ps": ("-q --filter= --format= --frob", ""),
    "egrep": ("-r -n -i -v -l -c -w -o -h -q -e= -A=", ""),
    "fd": (
        "-H -I -i -s -a -g -F -L -p -0 -e= -t= -d= -E= --type= --extension= --max-depth= --exclude= --hidden"
        " --no-ignore",
        "-u -l",
    ),
    "fgrep": ("-r -n -i -v -l -c -w", ""),
    "file": ("-b -i -L --mime --mime-type --brief", "-z"),
    "git blame": ("-L= -w -e -s -l -M -C --date= --porcelain --line-porcelain", ""),
    "git branch": (
        "-a -r -v -vv -l --contains= --no-contains= --sort= --points-at= --all --remotes --verbose --list"
        " --show-current --merged --no-merged --no-color",
        "--format",
    ),
    "git cat-file": ("-p -t -s -e", "--batch"),
    "git config --get": ("--global --local --show-origin", ""),
    "git describe": ("--abbrev= --match= --tags --always --dirty --long --exact-match", "--all"),
    "git diff": (
        "-p -u -M --diff-filter= -R -S= --stat --numstat --shortstat --name-only --name-status --color --no-color"
        " --cached --staged --check --quiet --exit-code --ignore-all-space --word-diff --color-words --no-renames"
        " --no-index --no-ext-diff --summary --patience",
        "-w -b -U --unified --relative --merge-base --raw",
    ),
    "git for-each-ref": ("--sort= --count= --contains= --merged= --format=", ""),
    "git grep": ("-n -i -l -c -w -E -F -P -e= -v -A= -B= -C= -h -o -q --cached --untracked", "-I --name-only"),
    "git log": (
        "-p -s -n= --max-count= --skip= --since= --after= --until= --before= --author= --committer= --grep= --date="
        " -S= -G= --diff-filter= --oneline --graph --decorate --no-decorate --all --branches --tags --remotes --stat"
        " --numstat --shortstat --name-only --name-status --color --no-color --patch --no-patch --format= --pretty="
        " --no-merges --merges --reverse --first-parent --follow --abbrev-commit --left-right --topo-order"
        " --no-ext-diff",
        "-i -L --raw --summary",
    ),
    "git ls-files": (
        "-c -o -m -d -i -s -z -u --cached --others --modified --deleted --ignored --stage --exclude-standard"
        " --error-unmatch --full-name",
        "",
    ),
    "git ls-remote": ("-h -t -q --heads --tags --refs --get-url", ""),
    "git merge-base": ("--is-ancestor --fork-point --all", ""),
    "git reflog": ("--date= -n= --oneline --all", ""),
    "git remote": ("-v --verbose", ""),
    "git rev-list": ("--max-count= -n= --since= --count --all --reverse --no-merges --first-parent", "--left-right"),
    "git rev-parse": (
        "--show-toplevel --abbrev-ref --verify --git-dir --git-common-dir --is-inside-work-tree --show-prefix"
        " --symbolic-full-name --short=",
        "-q --quiet",
    ),
    "git shortlog": ("-s -n -e --since= --summary --numbered --all --no-merges", ""),
    "git show": (
        "-p -s --date= --diff-filter= --oneline --stat --numstat --shortstat --name-only --name-status --color"
        " --no-color --no-patch --format= --pretty= --quiet --abbrev-commit --word-diff --raw",
        "--summary",
    ),
    "git stash list": ("--date= -n= --oneline", ""),
    "git stash show": ("-p --stat --name-only", "-u"),
    "git status": ("-s -b -v --untracked-files= --short --branch --porcelain --long --ignored", "-u -z -uno -uall"),
    "git tag": ("-l -n= --sort= --contains= --points-at= --merged= --list", "--format"),
    "git worktree list": ("-v --porcelain", ""),
    "grep": (
        "-r -R -n -i -l -L -c -v -w -x -o -q -s -h -H -E -F -P -G -a -I -b -z -Z -e= -f= -m= -A= -B= -C= --include="
        " --exclude= --exclude-dir= --color= --max-count= --context= --recursive --line-number --ignore-case --count"
        " --files-with-matches --invert-match --only-matching --line-buffered --quiet --null --binary-files=",
        "--color",
    ),
    "hostname": ("-f -s -I -i", ""),
    "jq": ("-r -c -e -s -n -S -R -j --raw-output --tab --arg= --argjson= --frob", "--slurpfile --rawfile -L"),
    "lsof": ("-i -n -P -t -p= -u= -c=", ""),
    "man": ("-k -f", "-P"),
    "md5sum": ("-c", ""),
    "netstat": ("-l -n -a -r", "-t -u -p"),
    "pgrep": ("-f -l -a -x -n -c -u=", ""),
    "ps": ("-e -f -A -a -u= -p= -l -w --sort= --forest", "-x -o"),
    "rg": (
        "-n -i -S -l -c -v -w -o -q -F -e= -g= -t= -T= -m= -A= -B= -C= -u -a -H -h -L -d= --glob= --type="
        " --type-not= --color= --max-count= --max-depth= --context= --hidden --no-ignore --json --count"
        " --files-with-matches --files-without-match --line-number --no-heading --heading --ignore-case"
        " --fixed-strings --smart-case --type-list --stats --only-matching --column",
        "-N -s -U -P -r -x -0 --files --sort --multiline --no-filename --pcre2 --vimgrep",
    ),
    "sha1sum": ("-c", ""),
    "sha256sum": ("-c -b --check", ""),
    "sort": ("-r -n -u -h -V -f -b -g -s -z -c -M -R -k= -t= --key= --reverse --unique --numeric-sort", "-o"),
    "ss": ("-t -u -l -n -p -a -s", "-K"),
    "tree": ("-a -d -f -i -h -C -F -L= -I= -P= --dirsfirst --gitignore --noreport --prune --du", ""),
    "uniq": ("-c -d -u -i", ""),
    "xargs": ("-0 -r -t -n= -P= -L= -d=", "-I"),
}
