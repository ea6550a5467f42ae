-- What the model's owner last said of each class, and the labels that the user made up.
CREATE TABLE classes (
    crop TEXT NOT NULL, label TEXT NOT NULL, health TEXT NOT NULL, advice TEXT NOT NULL DEFAULT '',
    urgency TEXT NOT NULL DEFAULT 'UNSTATED', made_up INTEGER NOT NULL DEFAULT FALSE,
    PRIMARY KEY (crop, label)) WITHOUT ROWID;

-- A row for each photo. The leaves of one plant share its number and its details.
CREATE TABLE records (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The photo. Earlier formats kept neither its SHA-256 nor its file.
    digest TEXT UNIQUE, name TEXT NOT NULL, file TEXT, latitude REAL, longitude REAL,
    -- What the user says. A deleted row keeps the time of that, until it can no longer be undone.
    plant INTEGER NOT NULL, field TEXT NOT NULL, plant_name TEXT NOT NULL DEFAULT '', date TEXT NOT NULL,
    note TEXT NOT NULL DEFAULT '', user_crop TEXT, user_label TEXT, deleted INTEGER,
    -- What the model said. Earlier formats measured the discoloured share in a way that is no severity.
    model TEXT, status TEXT, model_crop TEXT, model_label TEXT, model_health TEXT, confidence REAL,
    discoloured REAL, severity REAL,
    shortlist TEXT NOT NULL DEFAULT '[]', problem TEXT, reason TEXT NOT NULL DEFAULT '',
    -- Derived from the above, for the indexes.
    crop TEXT, label TEXT, health TEXT, outcome TEXT, words TEXT);
CREATE INDEX records_by_date ON records (deleted, date, id, field, crop, label, outcome);
CREATE INDEX records_by_class ON records (deleted, field, crop, label, outcome, date);
CREATE INDEX records_by_visit ON records (deleted, field, date, plant, crop, label, health, outcome, severity);
CREATE INDEX records_by_plant ON records (plant);
CREATE INDEX records_by_place ON records (latitude, longitude, field, deleted);
CREATE INDEX records_without_digest ON records (name) WHERE digest IS NULL;

-- The box is the part of the photo that the model saw, and the thumbnail and the overlays are of that part.
CREATE TABLE photos (
    record INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE,
    thumbnail BLOB, box TEXT, map TEXT, jpeg BLOB NOT NULL);

CREATE TABLE backlog (
    id INTEGER PRIMARY KEY AUTOINCREMENT, model TEXT NOT NULL,
    name TEXT, field TEXT NOT NULL, date TEXT NOT NULL, latitude REAL, longitude REAL,
    box TEXT, record INTEGER, file TEXT, png BLOB);

CREATE TABLE farm (id INTEGER PRIMARY KEY CHECK (id = 1), name TEXT NOT NULL, scout TEXT NOT NULL);
INSERT INTO farm VALUES (1, '', '');

INSERT OR REPLACE INTO classes (crop, label, health, advice)
    SELECT crop, label, coalesce(health, health_by_name(label)), advice FROM leaves ORDER BY advice != '', id;
INSERT INTO records (
        id, name, plant, field, plant_name, date, note,
        model, status, model_crop, model_label, model_health, confidence, discoloured)
    SELECT leaves.id, name, leaves.plant, field, plants.plant, date, note,
        model, status, crop, label, coalesce(health, health_by_name(label)), confidence, discoloured
    FROM leaves JOIN plants ON plants.id = leaves.plant;
INSERT INTO photos (record, map, jpeg)
    SELECT leaf,
        iif(map_cells IS NULL, NULL, json_object(
            'columns', map_columns, 'left', map_left, 'top', map_top, 'width', map_width, 'height', map_height,
            'cells', json((
                WITH RECURSIVE places(at) AS (SELECT 1 UNION ALL SELECT at + 1 FROM places WHERE at < length(map_cells))
                SELECT json_group_array(instr('123456789abcdef', substr(map_cells, at, 1)) ORDER BY at) FROM places)))),
        jpeg
    FROM pictures;
INSERT INTO backlog (model, field, date, file, png) SELECT model, '', date, file, png FROM waiting ORDER BY id;

DROP TABLE pictures;
DROP TABLE leaves;
DROP TABLE plants;
DROP TABLE waiting;
