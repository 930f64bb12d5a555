-- A room as version 1 stored it. Never remake this file: later versions must still open it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE activities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    round INTEGER NOT NULL DEFAULT 1,
    tallied INTEGER NOT NULL DEFAULT 0,
    revealed INTEGER NOT NULL DEFAULT 0,
    opened TEXT NOT NULL DEFAULT '',
    content TEXT NOT NULL                -- JSON
);
INSERT INTO "activities" VALUES(1,1,1,0,0,'','["corpus", {"classes": ["good", "bad"]}]');
INSERT INTO "activities" VALUES(2,1,1,0,0,'','["fool", {"texts": ["fine", "dull"], "labels": ["good", "bad"]}]');
INSERT INTO "activities" VALUES(3,1,1,0,0,'','["exercise", {"kind": "prior", "seed": 1}]');
INSERT INTO "activities" VALUES(4,1,1,0,0,'','["vote", {"question": {"text": "Spam or not?", "choices": ["spam", "ham", "neither"], "right": 1, "answer": "Because of the prior."}, "sentence": "", "frames": [], "colours": []}]');
CREATE TABLE answers (
    activity INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
    round INTEGER NOT NULL,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    answer TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (member, activity, round)
);
INSERT INTO "answers" VALUES(3,1,1,'0.99','wrong');
INSERT INTO "answers" VALUES(4,1,1,'0','wrong');
CREATE TABLE handouts (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    title TEXT NOT NULL,
    digest TEXT NOT NULL,
    about TEXT NOT NULL,                 -- JSON
    corpus BLOB                          -- compressed JSON; a sample needs none
);
INSERT INTO "handouts" VALUES(1,'mine.csv','b0b6e9deedab447ed3044876a9ba1a44a8291f6be0ba714c519c68f53ad2016d','{"name": "mine.csv", "kind": "upload", "positive": null, "negative": null, "origin": null, "settings": {}, "text": "fine"}',X'7801958EC10E83300C437FC5EAB93FC237541CB2B5834AA5414D00F1F75B294C3B70D92572643FD9CE990E89D7001DA3E015D3642C0C612881F4F8EDA5975CAD0E3461A479DEB1451D1B27CA65AF6EC39E246A7124855BB8A1B5C99F554BC617EBE01999F5768A24DE2CEAFD053E2B843C287B3CB8046F7A0B676696A8710DB5EE5F9DC340177BABFBFE0DAE1D6339');
CREATE TABLE hosts (
    token TEXT PRIMARY KEY,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    paired INTEGER NOT NULL
);
INSERT INTO "hosts" VALUES('cb0e0141f436f3826c61c5db418958f45ab6f272a09cdbdce95703f4cb069f4e',1,0);
CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    token TEXT NOT NULL,
    number INTEGER NOT NULL,             -- 1 for the first to join
    name TEXT NOT NULL DEFAULT '',
    UNIQUE (room, token),
    UNIQUE (room, number)
);
INSERT INTO "members" VALUES(1,1,'74050c3db1741e4462c9099becdd9d80d42da0fc4b34923db95612ad1311b3b5',1,'A name');
CREATE TABLE pairings (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE,
    expires REAL NOT NULL,
    token TEXT,
    digits TEXT
);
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
    presses INTEGER NOT NULL DEFAULT 0,  -- keys pressed on the private screen, and the last of them
    press TEXT NOT NULL DEFAULT ''
);
INSERT INTO "rooms" VALUES(1,'SSVWLK','biAu3VXjjzKv6Mxy',32503680000.0,15,4,1,'activity','{"title": "A step", "notes": "A note", "question": {"text": "Spam or not?", "choices": ["spam", "ham", "neither"], "right": 1, "answer": "Because of the prior."}, "can_ask": true}',0,'');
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
INSERT INTO "texts" VALUES(1,1,1,'fine','good',NULL,'approved',6);
INSERT INTO "texts" VALUES(2,1,1,'dull','bad',NULL,'approved',6);
INSERT INTO "texts" VALUES(3,2,1,'not fine','bad','good','waiting',0);
CREATE TABLE unscrubbed (id INTEGER PRIMARY KEY AUTOINCREMENT);
CREATE INDEX activities_by_room ON activities (room);
CREATE INDEX answers_by_activity ON answers (activity);
CREATE INDEX texts_by_activity ON texts (activity);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rooms',1);
INSERT INTO "sqlite_sequence" VALUES('members',1);
INSERT INTO "sqlite_sequence" VALUES('activities',4);
INSERT INTO "sqlite_sequence" VALUES('texts',3);
COMMIT;
