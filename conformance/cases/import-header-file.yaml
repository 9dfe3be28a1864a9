verdict: works
summary: C++ and Perl sources are on the list of extensions that are imported.
at: CLAUDE.md
files:
  CLAUDE.md: |
    @git.hpp
    @git.pl
  git.hpp: |
    // Name every branch after a river.
  git.pl: |
    1;
works_when:
  sent:
    - Name every branch after a river.
