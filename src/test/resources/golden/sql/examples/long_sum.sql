SELECT shop, long_sum(amount) AS total
FROM (VALUES ('north', 1), ('north', 2), ('south', CAST(NULL AS BIGINT))) AS sales(shop, amount)
GROUP BY shop;
-- Returns:
-- north | 3
-- south | NULL
