from conformance.declarations import hook_events, settings_keys

DECLARATIONS = """
export declare const HOOK_EVENTS: readonly ['Stop', 'Setup'];
export declare interface Settings {
    /**
     * A remark; with {braces}
     */
    $schema?: string;
    line?: boolean | {
        type: 'command';
        args?: [string, ...string[]];
    };
    env?: {
        [k: string]: string;
    };
    modes?: ('a' | 'b')[];
    [k: string]: unknown;
}
"""


def test_keys_are_read_with_what_they_take():
    assert settings_keys(DECLARATIONS) == {
        "$schema": {"takes": ["string"]},
        "line": {"takes": ["boolean", "object"]},
        "line.type": {"takes": ["'command'"], "required": True},
        "line.args": {"takes": ["array"]},
        "line.args.[]": {"takes": ["string"]},
        "env": {"takes": ["object"]},
        "env.*": {"takes": ["string"]},
        "modes": {"takes": ["array"]},
        "modes.[]": {"takes": ["'a'", "'b'"]},
    }


def test_events_are_read():
    assert hook_events(DECLARATIONS) == ["Stop", "Setup"]
