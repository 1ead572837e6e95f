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
    return ": ".join(_GLOSSARY[label]) if label in _GLOSSARY else None


def in_chinese(label: str) -> str:
    return _GLOSSARY[label][0] if label in _GLOSSARY else label
