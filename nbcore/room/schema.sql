-- Version 1. Tokens and secrets are stored as hashes. AUTOINCREMENT never gives an id twice.
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,           -- short, to be typed
    ticket TEXT NOT NULL UNIQUE,         -- long, in the QR code
    expires REAL NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,  -- rises with each change, so other processes notice
    activity INTEGER,
    writing INTEGER,                     -- the activity whose texts are the class's corpus
    wall TEXT NOT NULL DEFAULT '',       -- what covers the projected page: join, activity or nothing
    cue TEXT,                            -- JSON, for the private screen
    presses INTEGER NOT NULL DEFAULT 0,  -- keys pressed on the private screen, and the latest of them
    press TEXT NOT NULL DEFAULT ''
);
CREATE TABLE hosts (
    token TEXT PRIMARY KEY,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    paired INTEGER NOT NULL
);
CREATE TABLE pairings (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE,
    expires REAL NOT NULL,
    token TEXT,
    digits TEXT
);
CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    token TEXT NOT NULL,
    number INTEGER NOT NULL,             -- 1 for the first to join
    name TEXT NOT NULL DEFAULT '',
    UNIQUE (room, token),
    UNIQUE (room, number)
);
CREATE TABLE activities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    round INTEGER NOT NULL DEFAULT 1,
    tallied INTEGER NOT NULL DEFAULT 0,
    revealed INTEGER NOT NULL DEFAULT 0,
    opened TEXT NOT NULL DEFAULT '',
    content TEXT NOT NULL                -- JSON
);
CREATE INDEX activities_by_room ON activities (room);
CREATE TABLE answers (
    activity INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
    round INTEGER NOT NULL,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    answer TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (member, activity, round)
);
CREATE INDEX answers_by_activity ON answers (activity);
CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    activity INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    text TEXT NOT NULL,
    label TEXT NOT NULL,
    verdict TEXT,                        -- the model's, in a round of fooling it
    status TEXT NOT NULL DEFAULT 'waiting',
    decided INTEGER NOT NULL DEFAULT 0,  -- the room's version at the time
    UNIQUE (member, activity, text)
);
CREATE INDEX texts_by_activity ON texts (activity);
CREATE TABLE handouts (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    title TEXT NOT NULL,
    digest TEXT NOT NULL,
    about TEXT NOT NULL,                 -- JSON
    corpus BLOB                          -- compressed JSON; a sample needs none
);
-- A row says that a room was deleted and the file is not yet scrubbed, so a crash cannot skip it.
CREATE TABLE unscrubbed (id INTEGER PRIMARY KEY AUTOINCREMENT);
