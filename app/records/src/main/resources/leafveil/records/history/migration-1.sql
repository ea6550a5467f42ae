CREATE TABLE plants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    field TEXT NOT NULL, plant TEXT NOT NULL, date TEXT NOT NULL, note TEXT NOT NULL);
CREATE TABLE leaves (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    plant INTEGER NOT NULL REFERENCES plants ON DELETE CASCADE,
    name TEXT NOT NULL, crop TEXT NOT NULL, model TEXT NOT NULL, status TEXT NOT NULL, label TEXT NOT NULL,
    confidence REAL, discoloured REAL NOT NULL, advice TEXT NOT NULL);
CREATE INDEX leaves_by_plant ON leaves (plant);
CREATE TABLE pictures (
    leaf INTEGER PRIMARY KEY REFERENCES leaves ON DELETE CASCADE,
    jpeg BLOB NOT NULL, map_cells TEXT, map_columns INTEGER,
    map_left REAL, map_top REAL, map_width REAL, map_height REAL);
CREATE TABLE waiting (
    id INTEGER PRIMARY KEY AUTOINCREMENT, model TEXT NOT NULL, date TEXT NOT NULL, file TEXT, png BLOB);
