"""Games in SQLite: the origin once, and then one row for each answer."""

import hashlib
import json
import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from rulelang.files.saves import Answer, Origin
from rulelang.files.text import start_of
from rulelang.language.diagnostics import mistake

SCHEMA_VERSION = 1
_APPLICATION = int.from_bytes(b"rule")
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE games (id TEXT PRIMARY KEY, bots TEXT NOT NULL, origin TEXT NOT NULL);
    CREATE TABLE players (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        role TEXT NOT NULL, side TEXT NOT NULL, token_hash TEXT NOT NULL, version INTEGER NOT NULL,
        PRIMARY KEY (game, role, side)
    );
    CREATE TABLE answers (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL, answer TEXT NOT NULL, by_bot INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    );
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {SCHEMA_VERSION};
    COMMIT;
"""


class Player(NamedTuple):
    role: str  # "host", "seat" or "spectator"
    side: str | None = None


HOST, SPECTATOR = Player("host"), Player("spectator")


class Entry(NamedTuple):
    answer: Answer
    by_bot: bool


class Stored(NamedTuple):
    origin: Origin
    bots: dict[str, str]
    entries: list[Entry]
    versions: dict[Player, int]


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Store:
    def __init__(self, path: Path) -> None:
        """Raises RulesError. The file is held until `close`, as a second server would not see this one's cache."""
        self._lock = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))  # it holds seeds and secrets
            self._db = sqlite3.connect(path, timeout=1, check_same_thread=False)
            self._prepare(path)
        except (OSError, sqlite3.Error) as error:
            cause = (error.strerror or "").lower() if isinstance(error, OSError) else str(error)
            cause = "another server is using it" if "locked" in cause else cause
            raise mistake(start_of(path), f'games cannot be kept in "{path}": {cause}', "see --database") from None

    def _prepare(self, path: Path) -> None:
        self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
        if not self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
            self._db.executescript(_SCHEMA)
        application, version = self._db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if application != _APPLICATION:
            raise sqlite3.DatabaseError("it is another program's database")
        if version > SCHEMA_VERSION:
            message = f'"{path}" has schema version {version}, and this rulelang reads up to {SCHEMA_VERSION}'
            raise mistake(start_of(path), message, "install a newer rulelang")
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            yield self._db

    def add(self, id: str, game: Stored, tokens: Mapping[Player, str]) -> None:
        players = [(id, p.role, p.side or "", _hash(token), game.versions[p]) for p, token in tokens.items()]
        with self._transaction() as db:
            origin = json.dumps(game.origin._asdict())
            db.execute("INSERT INTO games VALUES (?, ?, ?)", (id, json.dumps(game.bots), origin))
            db.executemany("INSERT INTO players VALUES (?, ?, ?, ?, ?)", players)
            self._append(id, 0, game.entries)

    def advance(self, id: str, kept: int, added: Sequence[Entry], versions: Mapping[Player, int]) -> None:
        """Keeps the first `kept` answers, and adds the rest. It is on the disk when this returns."""
        rows = [(version, id, player.role, player.side or "") for player, version in versions.items()]
        with self._transaction() as db:
            db.execute("DELETE FROM answers WHERE game = ? AND number >= ?", (id, kept))
            self._append(id, kept, added)
            db.executemany("UPDATE players SET version = ? WHERE game = ? AND role = ? AND side = ?", rows)

    def set_origin(self, id: str, origin: Origin) -> None:
        with self._transaction() as db:
            db.execute("UPDATE games SET origin = ? WHERE id = ?", (json.dumps(origin._asdict()), id))

    def _append(self, id: str, first: int, entries: Sequence[Entry]) -> None:
        rows = [(id, n, json.dumps(entry.answer), entry.by_bot) for n, entry in enumerate(entries, first)]
        self._db.executemany("INSERT INTO answers VALUES (?, ?, ?, ?)", rows)

    def delete(self, id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", (id,))

    def has(self, id: str) -> bool:
        with self._transaction() as db:
            return bool(db.execute("SELECT 1 FROM games WHERE id = ?", (id,)).fetchone())

    def player(self, id: str, token: str) -> Player | None:
        query = "SELECT role, side FROM players WHERE game = ? AND token_hash = ?"
        with self._transaction() as db:
            row = db.execute(query, (id, _hash(token))).fetchone()
        return Player(row[0], row[1] or None) if row else None

    def load(self, id: str) -> Stored:
        with self._transaction() as db:
            bots, origin = map(json.loads, db.execute("SELECT bots, origin FROM games WHERE id = ?", (id,)).fetchone())
            players = db.execute("SELECT role, side, version FROM players WHERE game = ?", (id,)).fetchall()
            answers = db.execute("SELECT answer, by_bot FROM answers WHERE game = ? ORDER BY number", (id,)).fetchall()
        return Stored(
            Origin.of(origin),
            bots,
            [Entry(Answer(*json.loads(answer)), bool(by_bot)) for answer, by_bot in answers],
            {Player(role, side or None): version for role, side, version in players},
        )
