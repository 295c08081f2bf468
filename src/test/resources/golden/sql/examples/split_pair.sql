SELECT message, name, place
FROM (VALUES ('tea|Hangzhou'), ('coffee'), (CAST(NULL AS STRING))) AS messages(message),
  LATERAL TABLE(split_pair(message)) AS T(name, place);
-- Returns:
-- 'tea|Hangzhou' | tea | Hangzhou
-- coffee | coffee | NULL
