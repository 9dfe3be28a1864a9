verdict: works
summary: In examples/lean, a session past 200,000 tokens is asked to hand off.
at: .claude/hooks/call_for_hand_off.py
files:
  .claude/settings.json: {copy: examples/lean/.claude/settings.json}
  .claude/hooks/keep_long_output.py: {copy: examples/lean/.claude/hooks/keep_long_output.py}
  .claude/hooks/call_for_hand_off.py: {copy: examples/lean/.claude/hooks/call_for_hand_off.py}
  .claude/hooks/run_tests.py: {copy: examples/lean/.claude/hooks/run_tests.py}
  tests/test_prices.py: {copy: examples/lean/tests/test_prices.py}
  shop/prices.py: {copy: examples/lean/shop/prices.py}
run:
  usage: {cache_read_input_tokens: 210000}
  steps:
  - {tool: Bash, input: {command: sleep 1}}
  - {tool: Bash, input: {command: sleep 1}}
works_when:
  sent: ["This session has passed 200,000 tokens"]
