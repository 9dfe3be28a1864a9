verdict: broken
caught_by: {workflow-not-loaded: error}
summary: A saved workflow whose first statement is not `export const meta` is skipped, with a line in the debug log alone.
at: .claude/workflows/audit.js
files:
  .claude/workflows/audit.js: |
    const meta = { name: 'audit', description: 'Audit every route for missing checks' }
    return await agent('Audit the routes.')
twin:
  .claude/workflows/audit.js: |
    export const meta = { name: 'audit', description: 'Audit every route for missing checks' }
    return await agent('Audit the routes.')
works_when:
  sent:
  - Audit every route for missing checks
