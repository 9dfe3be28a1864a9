"""Commands that take time in proportion to the project. Each is a pattern for the start of a command line."""

# `gradlew -q :app:`, up to the name of the task.
_JAVA = r"(?:gradlew?|mvnw?|sbt|mill|lein)(?: \S+)*? (?:\S*:)?"

TESTS = (
    r"pytest|py\.test|unittest|nose2|tox|nox|(?:python\S* )?manage\.py test"
    r"|jest|vitest|mocha|ava|jasmine|karma|cypress run"
    r"|node --test|rspec|phpunit|pest|(?:php )?artisan test|ctest|bats|busted|prove|gotestsum|ginkgo|cargo nextest"
    r"|(?:go|cargo|dotnet|swift|mix|dart|flutter|deno|bun|zig|stack|cabal|rails|playwright|ng|bazel|bazelisk|dune"
    rf"|forge|hatch|meson|react-scripts) (?:run)?test|xcodebuild(?: \S+)* test|{_JAVA}(?:\w*[tT]est\w*|verify|check)"
)
BUILDS = (
    r"(?:go|cargo|dotnet|swift|flutter|zig|stack|cabal|ng|bazel|bazelisk|dune|forge|next|vite|nuxt|astro|docker"
    r"|docker compose|mkdocs|jekyll|nix|uv|poetry|parcel|react-scripts) build|cmake --build|(?:mix|meson) compile"
    rf"|webpack|rollup|tsup|ninja|msbuild|xcodebuild|sphinx-build|hugo|{_JAVA}(?:build|assemble|compile|package|install)\w*"
)
# They look at a whole project or package, whatever they are given.
WHOLE_CHECKS = (
    r"cargo (?:check|clippy)|vue-tsc|svelte-check|astro check|knip|mix dialyzer|srb tc|flow check"
    r"|terraform validate|pre-commit run(?: \S+)* (?:--all-files|-a)"
)
# They look at the whole project unless they are given a file.
FILE_CHECKS = (
    r"tsc|tsgo|eslint|oxlint|biome|prettier|stylelint|next lint|deno (?:lint|check|fmt)|dprint|markdownlint(?:-cli2)?"
    r"|ruff|black|isort|flake8|pylint|mypy|(?:based)?pyright|ty check|pyrefly check|bandit|semgrep"
    r"|go (?:vet|fmt)|gofmt|goimports|golangci-lint|staticcheck|cargo fmt|rubocop|standardrb|brakeman"
    r"|phpstan|psalm|phpcs|php-cs-fixer|pint|dotnet format|swiftlint|swiftformat|ktlint|detekt"
    rf"|(?:dart|flutter) (?:analyze|format)|mix (?:format|credo)|{_JAVA}(?:spotless|ktlint|lint|detekt)\w*"
)

# Words that only lead to the real command.
LAUNCHERS = (
    r"npx|bunx|pnpx|uvx|(?:npm|pnpm|yarn|bun) (?:exec|dlx|x)|(?:uv|poetry|pipenv|pdm|pipx|rye|pixi) run|bundle exec"
    r"|python[\d.]*(?: -m)?|php|env|exec|time|nice|nohup|cross-env|g?timeout \S+|mise (?:exec|x)"
)
PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
TASK_RUNNERS = ("make", "gmake", "just", "task", "mise", "rake", "composer", "turbo", "nx", "lerna", "poe", "invoke")

# What a task is taken for when its recipe cannot be read.
TASK_NAMES = {
    "tests": r"tests?|specs?|e2e|coverage",
    "a build": r"build|compile|all",
    "a project-wide check": r"lint|check|typecheck|types|tsc|verify|validate|ci|format|fmt",
}
