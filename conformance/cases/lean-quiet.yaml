verdict: works
summary: The hooks of examples/lean add nothing while the tests pass, output is short and the session is small.
at: .claude/settings.json
files:
  .claude/settings.json: {copy: examples/lean/.claude/settings.json}
  .claude/hooks/keep_long_output.py: {copy: examples/lean/.claude/hooks/keep_long_output.py}
  .claude/hooks/call_for_hand_off.py: {copy: examples/lean/.claude/hooks/call_for_hand_off.py}
  .claude/hooks/run_tests.py: {copy: examples/lean/.claude/hooks/run_tests.py}
  tests/test_prices.py: {copy: examples/lean/tests/test_prices.py}
  shop/prices.py: {copy: examples/lean/shop/prices.py}
run:
  usage: {cache_read_input_tokens: 190000}
  steps:
  - {tool: Bash, input: {command: seq 1001 1003}}
  - {tool: Bash, input: {command: sleep 1}}
works_when:
  sent: ["1001\n1002\n1003"]
  not_sent: [The tests fail, This session has passed]
  missing: [.claude/scratch]
