-- The lookup join keeps a product that has no tags. LEFT JOIN LATERAL would drop it.
WITH visits AS (SELECT id, PROCTIME() AS proc_time FROM (VALUES (CAST(1 AS BIGINT)), (2), (404)) AS t(id))
SELECT v.id, t.tag
FROM visits v LEFT JOIN tags FOR SYSTEM_TIME AS OF v.proc_time t ON v.id = t.id;
-- Returns:
-- 1 | drink
-- 1 | sale
-- 2 | drink
-- 404 | NULL

-- An inner join can call the function directly on Realtime Compute (VVR), and on Apache Flink from 2.2.
#if(!$hasAsyncLateral)-- #{end}SELECT id, tag FROM (VALUES (CAST(1 AS BIGINT)), (2)) AS visits(id), LATERAL TABLE(product_tags(id)) AS T(tag);
#if($hasAsyncLateral)
-- Returns:
-- 1 | drink
-- 1 | sale
-- 2 | drink
#end
