verdict: works
summary: In examples/lean, a failing test sends Claude back to work when it stops.
at: .claude/hooks/run_tests.py
files:
  .claude/settings.json: {copy: examples/lean/.claude/settings.json}
  .claude/hooks/keep_long_output.py: {copy: examples/lean/.claude/hooks/keep_long_output.py}
  .claude/hooks/call_for_hand_off.py: {copy: examples/lean/.claude/hooks/call_for_hand_off.py}
  .claude/hooks/run_tests.py: {copy: examples/lean/.claude/hooks/run_tests.py}
  tests/test_prices.py: {copy: examples/lean/tests/test_prices.py}
  shop/prices.py: |
    def discounted(cents, percent):
        return 900
works_when:
  sent: [The tests fail, 900 != 899]
