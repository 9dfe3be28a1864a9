"""What bash and dash do with a generated script is always something that the interpreter allowed."""

import pytest
from scripts.differential import compare, exact_share
from scripts.shell_programs import Generator


@pytest.mark.parametrize("runner", ["bash", "dash", "bash -e -o pipefail"])
def test_every_real_ending_is_allowed(runner, sandbox, program_count):
    def generate(random):
        return Generator(random, is_bash=runner != "dash").program()

    found = compare(sandbox, generate, runner.split(), "sh", program_count)
    assert sum(does.is_exact for does in found) > 0.7 * len(found)
    assert exact_share(found) > 0.15
