"""The games as a JUnit class that calls the student's ConnectFour directly."""

from __future__ import annotations

from games import COLS, ROWS, Game

EXCEPTIONS = {
    "illegal_state": "IllegalStateException",
    "index_out_of_bounds": "IndexOutOfBoundsException",
}

HEADER = f"""\
import static org.junit.jupiter.api.Assertions.*;

import cs1302.game.ConnectFour;
import cs1302.gameutil.GamePhase;
import cs1302.gameutil.Token;
import org.junit.jupiter.api.Test;

class GamesTest {{
    private final ConnectFour game = new ConnectFour({ROWS}, {COLS});

    private void open(int... columns) {{
        game.setPlayerTokens(Token.RED, Token.BLUE);
        for (int at = 0; at < columns.length; at++) {{
            game.dropToken(at % 2, columns[at]);
            assertFalse(game.isLastDropConnectFour());
        }}
    }}

    private void assertRefused(Class<? extends Exception> kind, int player, int col) {{
        assertThrows(kind, () -> game.dropToken(player, col));
    }}

    private void assertState(GamePhase phase, String grid) {{
        assertEquals(phase, game.getPhase());
        StringBuilder cells = new StringBuilder();
        for (int row = 0; row < {ROWS}; row++) {{
            for (int col = 0; col < {COLS}; col++) {{
                Token token = game.getTokenAt(row, col);
                cells.append(token == null ? '.' : token.name().charAt(0));
            }}
        }}
        assertEquals(grid, cells.toString());
    }}
"""


def test_method(game: Game) -> str:
    *opening, col = game.moves
    last = f"{len(opening) % 2}, {col}"
    lines = [f"open({', '.join(map(str, opening))});"]
    if game.refusal:
        lines.append(f"assertRefused({EXCEPTIONS[game.refusal]}.class, {last});")
    else:
        lines.append(f"game.dropToken({last});")
        lines.append(f"assert{game.won}(game.isLastDropConnectFour());")
    lines.append(f'assertState(GamePhase.{game.phase}, "{"".join(game.grid)}");')
    body = "".join(f"        {line}\n" for line in lines)
    return f"\n    @Test\n    void {game.name}() {{\n{body}    }}\n"


def source(games: list[Game]) -> str:
    return HEADER + "".join(map(test_method, games)) + "}\n"
