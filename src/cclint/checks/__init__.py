"""Rules: small functions from the model to findings, a module a subject."""
