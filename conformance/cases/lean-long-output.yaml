verdict: works
summary: In examples/lean, long output reaches the model as a pointer, and can be searched.
at: .claude/hooks/keep_long_output.py
files:
  .claude/settings.json: {copy: examples/lean/.claude/settings.json}
  .claude/hooks/keep_long_output.py: {copy: examples/lean/.claude/hooks/keep_long_output.py}
  .claude/hooks/call_for_hand_off.py: {copy: examples/lean/.claude/hooks/call_for_hand_off.py}
  .claude/hooks/run_tests.py: {copy: examples/lean/.claude/hooks/run_tests.py}
  tests/test_prices.py: {copy: examples/lean/tests/test_prices.py}
  shop/prices.py: {copy: examples/lean/shop/prices.py}
run:
  args: [--allowedTools, Bash]
  steps:
  - {tool: Bash, input: {command: seq 70001 73000}}
  - {tool: Bash, input: {command: grep -hn 72500 .claude/scratch/*.log}}
works_when:
  sent: ["Its 3,000 lines are in @PROJECT@/.claude/scratch/", "2500:72500"]
  not_sent: ["71000\n71001"]
