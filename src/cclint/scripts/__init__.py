"""What a hook does when it runs, worked out from its text. Nothing is run.

A reader for each language walks the syntax tree and drives one `Machine`, which follows every branch at once and
notes what is read, what is printed and how the hook ends. What a reader cannot follow becomes an unknown value or a
gap, so "on every way through" is never claimed too freely. `behaviour.py` is the way in,
and docs/scripts.md says what is known.
"""
