SET 'pipeline.global-job-parameters.loyalty.service.base-url' = 'https://loyalty.example.com/';
SET 'pipeline.global-job-parameters.loyalty.service.secret.file' = '/run/secrets/loyalty';

CREATE TEMPORARY TABLE visits (id BIGINT, proc_time AS PROCTIME())
WITH ('connector' = 'kafka', 'topic' = 'visits', 'format' = 'json');

CREATE TEMPORARY TABLE good (id BIGINT, tier STRING)
WITH ('connector' = 'kafka', 'topic' = 'good', 'format' = 'json');

CREATE TEMPORARY TABLE dead (id BIGINT, tier STRING, error STRING)
WITH ('connector' = 'kafka', 'topic' = 'dead', 'format' = 'json');

CREATE TEMPORARY VIEW looked_up AS
SELECT v.id, t.tier, t.error FROM visits v LEFT JOIN tiers FOR SYSTEM_TIME AS OF v.proc_time t ON v.id = t.id;

EXECUTE STATEMENT SET BEGIN
INSERT INTO good SELECT id, tier FROM looked_up WHERE COALESCE(error, '') = '';
INSERT INTO dead SELECT id, tier, error FROM looked_up WHERE COALESCE(error, '') <> '';
END;
