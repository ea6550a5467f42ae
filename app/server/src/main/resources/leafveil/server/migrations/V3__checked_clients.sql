-- A trusted account may use what cannot be checked. A suspended one has failed a check. Each verdict raises checks.
ALTER TABLE accounts ADD COLUMN trusted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN suspended INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN checks BIGINT NOT NULL DEFAULT 0;
