"""The label sets, how they correspond, and what each label means."""

PDTB_CLASSES = ("Comparison", "Contingency", "Expansion", "Temporal")
SUBTYPES = {
    "causal": ("cause", "inference", "hypothesis", "condition", "purpose"),
    "coordinate": ("parallel", "succession", "progression", "alternative"),
    "adversative": ("contrast", "concession", "otherwise"),
}
CATEGORY_OF = {subtype: category for category, subtypes in SUBTYPES.items() for subtype in subtypes}
FRAME_RELATIONS = (
    *("parallel", "succession", "progression", "alternative", "explanation"),
    *("condition", "hypothesis", "cause", "purpose", "contrast", "attribution"),
)
EVENT_TYPES = ("action", "operation", "movement", "stateChange", "statement", "perception", "emergency")
EVENT_STATUSES = ("happened", "planned", "possible", "negated")
TOPIC_SOURCES = ("subject", "object", "other", "unstated")

# The two sides of each one-sided relation, in their usual order.
ROLES = {
    "cause": ("cause", "effect"),
    "inference": ("evidence", "conclusion"),
    "hypothesis": ("condition", "consequence"),
    "condition": ("condition", "consequence"),
    "purpose": ("means", "purpose"),
    "concession": ("concession", "claim"),
    "attribution": ("speaker", "content"),
    "succession": ("earlier", "later"),
}
_BROADER_FRAME_RELATION = {"inference": "cause", "concession": "contrast", "otherwise": "contrast"}

_GLOSSARY = {
    "Comparison": ("比较", "the second argument contrasts with the first or denies what it suggests"),
    "Contingency": ("依存", "one argument is the cause, result, condition or purpose of the other"),
    "Expansion": ("扩展", "the second argument adds to, restates, details or exemplifies the first"),
    "Temporal": ("时序", "the arguments are related in time and in no stronger way"),
    "Concession": ("让步", "one argument denies what the other leads one to expect"),
    "Contrast": ("对比", "the arguments differ in a shared respect"),
    "Similarity": ("相似", "the arguments are alike in a shared respect"),
    "Cause": ("因果", "one argument is the reason for the other"),
    "Condition": ("条件", "one argument holds if the other does"),
    "Negative-condition": ("否定条件", "one argument holds unless the other does"),
    "Purpose": ("目的", "one argument is the aim of the other"),
    "Background": ("背景", "one argument gives what is needed to understand the other"),
    "Conjunction": ("并列", "both arguments bear on one point in the same way"),
    "Disjunction": ("选择", "the arguments are alternatives"),
    "Equivalence": ("等同", "the arguments say one thing in different words"),
    "Exception": ("例外", "one argument names where the other does not hold"),
    "Instantiation": ("例证", "one argument is an example of the other"),
    "Level-of-detail": ("详述", "one argument tells the other in more detail"),
    "Manner": ("方式", "one argument says how the other is done"),
    "Progression": ("递进", "the second argument goes further than the first"),
    "Substitution": ("替代", "one argument takes the place of the other, which is ruled out"),
    "Asynchronous": ("先后", "one argument happens before the other"),
    "Synchronous": ("同时", "the arguments share time"),
    "causal": ("因果类", "one clause is the ground, condition or aim of the other"),
    "coordinate": ("并列类", "the clauses stand side by side, in sequence, in rising order or as options"),
    "adversative": ("转折类", "one clause goes against what the other leads one to expect"),
    "cause": ("因果", "one side brings about the other (因为…所以)"),
    "inference": ("推断", "one side is the evidence for the other (既然…就)"),
    "hypothesis": ("假设", "one side supposes, and the other says what would follow (如果…就)"),
    "condition": ("条件", "one side is a sufficient, necessary or irrelevant condition (只要, 只有, 无论)"),
    "purpose": ("目的", "one side is the aim of the other (为了, 以免)"),
    "parallel": ("并列", "the sides hold side by side (既…又)"),
    "succession": ("连贯", "one side happens after the other (然后)"),
    "progression": ("递进", "the second side goes further than the first (不但…而且)"),
    "alternative": ("选择", "the sides are options (或者)"),
    "contrast": ("转折", "the second side turns against the first (但是)"),
    "concession": ("让步", "one side grants something, and the other holds regardless (虽然, 即使)"),
    "otherwise": ("假转", "the second side says what happens if the first does not hold (否则)"),
    "explanation": ("解说", "one side details, exemplifies or sums up the other"),
    "attribution": ("属于", "one side says who speaks or thinks, and the other what"),
    "effect": ("结果", "the side that a cause brings about"),
    "evidence": ("依据", "the side from which something is inferred"),
    "conclusion": ("结论", "the side that is inferred"),
    "consequence": ("结果", "the side that follows if the condition holds"),
    "means": ("手段", "the side that is done for a purpose"),
    "claim": ("主张", "the side that holds despite a concession"),
    "speaker": ("说话人", "the side that says who speaks or thinks"),
    "content": ("内容", "the side that is said or thought"),
    "earlier": ("先", "the side that happens first"),
    "later": ("后", "the side that happens second"),
    "full": ("充盈", "both arguments carry a relation word"),
    "partial": ("非充盈", "one argument carries a relation word"),
    "none": ("无标", "neither argument carries a relation word"),
    "action": ("动作", "something that someone or something does"),
    "operation": ("行动", "an organised undertaking, such as a rescue, an inquiry or a project"),
    "movement": ("移动", "a change of place"),
    "stateChange": ("状态改变", "a change that someone or something undergoes"),
    "statement": ("陈述", "saying, reporting or announcing"),
    "perception": ("感知", "seeing, hearing, feeling or finding out"),
    "emergency": ("突发事件", "an accident, a disaster or an attack"),
    "happened": ("已发生", "the event has taken place or is under way"),
    "planned": ("计划中", "the event is scheduled, intended or ordered"),
    "possible": ("可能", "the event is alleged, feared or hypothetical"),
    "negated": ("未发生", "the text says that the event did not take place"),
    "before": ("先于", "the first event is over by the time the second starts"),
    "after": ("后于", "the second event is over by the time the first starts"),
    "overlap": ("重叠", "the events share time"),
    "unknown": ("未知", "the text does not tell the events' order"),
    "subject": ("主语", "the topic is the previous clause's subject, stated or inherited"),
    "object": ("宾语", "the topic is the previous clause's object, which opens a new branch"),
    "other": ("其他", "the topic is another phrase, such as a possessor or an inner subject"),
    "unstated": ("未明说", "the text has not named the topic, which is often the writer"),
}


def frame_relation_of(sense: str) -> str:
    """The frame relation that covers a compound subtype."""
    return _BROADER_FRAME_RELATION.get(sense, sense)


def explain(label: str) -> str | None:
    """What a label means, or None for an unknown one, like `spacy.explain`."""
    parts = label.split("/")
    return "; ".join(": ".join(_GLOSSARY[part]) for part in parts) if _GLOSSARY.keys() >= {*parts} else None


def in_chinese(label: str) -> str:
    return _GLOSSARY[label][0] if label in _GLOSSARY else label
