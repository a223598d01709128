"""Rules on sums, bounds and signs."""

from auditflow.rules.arithmetic import (
    dqc_0004,
    dqc_0009,
    dqc_0011,
    dqc_0013,
    dqc_0014,
    dqc_0084,
    dqc_0090,
    dqc_0108,
    dqc_0118,
    dqc_0128,
    dqc_0150,
    dqc_0182,
    dqc_0187,
    dqc_0194,
    dqc_0198,
)

RULES = (
    dqc_0004.RULE,
    dqc_0009.RULE,
    dqc_0011.RULE,
    dqc_0013.RULE,
    dqc_0014.RULE,
    dqc_0084.RULE,
    dqc_0090.RULE,
    dqc_0108.RULE,
    dqc_0118.RULE,
    dqc_0128.RULE,
    dqc_0150.RULE,
    dqc_0182.RULE,
    dqc_0187.RULE,
    dqc_0194.RULE,
    dqc_0198.RULE,
)
