CREATE TEMPORARY VIEW clicks AS SELECT * FROM (VALUES ('home'), ('cart'), ('home')) AS t(page);

SELECT page, seen FROM running_count(events => TABLE clicks PARTITION BY page);
-- Returns:
-- home | 1
-- cart | 1
-- home | 2
