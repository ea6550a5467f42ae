-- Tickets that expire at or before void_until are void. The server writes the time into checked, to know that it can write.
ALTER TABLE server ADD COLUMN void_until BIGINT NOT NULL DEFAULT 0;
ALTER TABLE server ADD COLUMN checked BIGINT NOT NULL DEFAULT 0;

-- The model's crop, never the photo's.
ALTER TABLE usage ADD COLUMN crop TEXT NOT NULL DEFAULT '';
