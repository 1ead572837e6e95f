"""Patterns that suggest a rare construction. They choose what to read and never give a label."""

import re
from collections import Counter

_IN = "[^，。！？；\n]"
_ON = "[^。！？；\n]"
_OPENS = "(?:^|(?<=[，；“：]))"

SUBTYPES = {
    "otherwise": (
        rf"[，；](?:否则|不然(?!。)|要不(?![是了得要])|再不[，就]|若不然|如若不然)|{_OPENS}(?:幸亏"
        rf"|幸而|幸好){_ON}+否则"
    ),
    "alternative": (
        rf"[，；](?:或者(?!说)|或是|抑或|亦或|要么|再不然)(?={_IN}{{4}})"
        rf"|与其(?![他它余中]){_ON}+，{_IN}{{0,3}}(?:不如|毋宁|宁可)"
        rf"|，还是{_IN}+？|是{_IN}+呢，还是|{_OPENS}或{_IN}{{2,}}，或|不是{_IN}+，[就便]是{_IN}{{3}}"
    ),
    "inference": (
        rf"既然{_IN}{{2,}}，|[，；](?:由此)?(?:可见(?![光于性度的])|足见|可知|看来|显然|这意味着"
        rf"|想必|这说明|这表明|说明{_IN}{{0,8}}[是有已不很还])"
        rf"|{_OPENS}{_IN}{{0,4}}既已{_IN}+，"
    ),
    "condition": (
        rf"(?:只要|除非){_IN}{{2,}}，|只有{_IN}+，{_IN}{{0,8}}才|(?:无论|不管"
        rf"|不论){_IN}+，{_ON}{{0,20}}[都也总均]|，才能"
    ),
    "hypothesis": (
        rf"(?:如果|假如|倘若|假使|要是(?<![主只重需]要是)|倘使|万一(?![千百])|若是){_IN}{{2,}}，"
        rf"|{_OPENS}[若倘](?!干){_IN}{{3,}}，"
    ),
    "concession": rf"(?:虽然|尽管|即使|即便|哪怕|纵然|纵使|虽说|就算|宁可|虽(?!然)){_IN}{{2,}}，",
    "progression": (
        rf"(?:不但|不仅|不只|不光|非但){_IN}+，{_IN}{{0,5}}(?:而且|还|也|更|反而)|，(?:甚至|而且"
        rf"|何况|况且|进而)"
    ),
    "purpose": (
        rf"，(?:以便|以免|免得|以防|以期|省得|好让|为的是|以(?:确保|防止|避免|保证|实现|提高|利|求"
        rf"|帮助|适应|满足|减少|获得)|是为了)|{_OPENS}{_IN}{{0,6}}(?<![成因作认])为(?:了|确保|防止"
        rf"|避免|保证){_IN}{{3,}}，"
    ),
}
_SUBTYPES = {name: re.compile(pattern) for name, pattern in SUBTYPES.items()}
_PAIRED = re.compile(
    "(?:既然|只要|如果|假如|倘|若|要是|只有|除非|无论|不管|不论|虽|尽管|即使|即便|不但|不仅|与其|要么|或者)"
    ".*，.*(?:那么|就|便|则|才|都|也|但|却|仍|还|而且|不如|否则|要么|或者)"
)

_CLASSIFIED = (
    "(?<![这那每第同另哪之唯任上下前后统进])(?:[一两三四五六七八九十几数多]|[0-9]+多?)"
    "(?:[个位名只条座家款种辆台把张块棵间艘架所本部件头匹根颗片栋处支套批群道幅口项些份篇封首枚朵层株门类堆双对]|系列)"
    "(?![月星小方问重]|中国|代表)"
)
_INTRODUCES = (
    "(?:(?<![没所只])有|(?<![为除])了|着|来|出|到|见|发现|发布|建成|建立|设立|设置|成立|开发|设计"
    "|出现|提供|包含|包括|生下|撞上|给.|创建|添加)"
)
_THING = rf"(?:(?!是){_IN}){{1,26}}(?<![后时中里上下的来内前])"
_NAMES = "(?:名?叫|名为|名字叫|名曰|姓|[被又也]?称[为作之]|取名|命名为|分别|其中)"
_DESCRIBES = (
    "(?:是(?![因由为否的])|[全总身]?[长高宽重深厚](?:约|达|[0-9一二三四五六七八九十])|长[着得满]"
    "|位于|坐落|可以?(?![是见惜])|能够?"
    "|[可主]?要?用[于来以作]|专[门为供]|[总一]?共(?![同产])|占地|很|非常|十分|极|已经?|正在?|均"
    "|建于|[穿戴写挂]着|年[约仅]|大?约|[全都也]是"
    "|[一二三四五六七八九十0-9]+[多来]?岁|价值|[具带拥]有|允许|旨在|由(?![于此])|负责|供|支持"
    "|包[括含]|来自|采用|内含|装有|载有|提供|适[用合]|属于?|呈|好?像|[可能]?[让使帮](?:你|用户|助))"
)
_GOES_ON = (
    "(?:[从向朝在被把以对给用比像有没不都也还却又只就]|[一-鿿][着得]|一直|总是|常常|经常|每天"
    "|看[起上]|显得|[满浑][身脸头]|[上里]面|手[里中]|身[上穿]|足有)"
    "(?![我你他她它这那过是而])"
)
_OBJECT_TOPICS = {
    "object": re.compile(
        rf"{_INTRODUCES}{_CLASSIFIED}{_THING}，(?:{_NAMES}|{_DESCRIBES})"
        rf"|(?<![是为]){_CLASSIFIED}{_THING}，{_NAMES}(?<!其中)"
        rf"|(?<![没所只拥具])有{_THING}，(?:{_NAMES}(?<!其中)|均|[全都]是|位于|用[于来])"
    ),
    # These are as often about the subject.
    "weak-object": re.compile(
        rf"{_OPENS}(?:(?![是为在把将与比从对如若当使输]){_IN}){{1,20}}{_CLASSIFIED}{_THING}，(?!是)(?:{_NAMES}|{_DESCRIBES})"
        rf"|(?:{_OPENS}|[还另设建育内中上里边面下])有(?![助利效时的些关着人]|中国"
        rf"|一[次天回]){_THING}，(?:{_NAMES}|{_DESCRIBES})"
        rf"|(?:(?<![没所只])有|[来现出到见]了|[看遇碰听只瞥]见|发现"
        rf"|[站坐放挂躺长立摆住]着){_CLASSIFIED}{_THING}，{_GOES_ON}"
        rf"|(?:造成|导致|致|发现|救出|有){_IN}{{0,6}}[0-9]+[余多]?[人名]{_IN}{{0,8}}，(?:目前"
        rf"|现)?(?:均|都|已|正|全部|被|其中)"
    ),
}

_LOOKS_BACK = re.compile(
    "此前|原来[，是]|早在|曾经?|事发前|事发时|事发当时|之前|先前|早些时候|前一天|去年|上个?月|回忆"
    "|据了解|经查|经调查|起因|[年月天]前|当初"
    "|目击|发生[时前]|已于|初步|(?:事故|起火|火灾|中毒)原因|(?:说|称|介绍"
    "|记者)[，：“]+.{0,8}(?:当时|昨|[上下中]午|凌晨|[0-9]+[日时点])"
)
_HAPPENS = re.compile("[了后]|发生|宣布|造成|[0-9][年月日时]")
_DATE = re.compile(r"(?:(\d{4})年)(?:(\d{1,2})月)?(?:(\d{1,2})日)?|(?:(\d{1,2})月)?(\d{1,2})日")


def rare_kinds(sentence: str) -> Counter[str]:
    """The rare subtypes, and the `object` topic, that a sentence probably holds."""
    sentence = sentence.replace(",", "，").replace(";", "；")
    return Counter(name for name, pattern in (_SUBTYPES | _OBJECT_TOPICS).items() if pattern.search(sentence))


def has_paired_words(text: str) -> bool:
    return bool(_PAIRED.search(text))


def disorder(text: str, *, news_lead: bool = False) -> int:
    """How strongly a passage suggests events told out of order. From 2 up it probably does."""
    if len(_HAPPENS.findall(text)) < 3:
        return 0
    # A look back in the first sentence may only open a story that then runs forward.
    looks_back = set(_LOOKS_BACK.findall(text.partition("。")[2]))
    strong = any(cue.startswith(("此前", "原来", "早在", "事发", "早些")) for cue in looks_back)
    return min(len(looks_back), 2) + strong + 2 * _dates_run_backwards(text) + news_lead


def _dates_run_backwards(text: str) -> bool:
    last = (0, 0, 0)
    for match in _DATE.finditer(text):
        year, month, day = match[1], match[2] or match[4], match[3] or match[5]
        date = (int(year or last[0]), int(month or (0 if year else last[1])), int(day or 0))
        if any(
            now and now < before and date[:i] == last[:i]
            for i, (now, before) in enumerate(zip(date, last, strict=True))
        ):
            return True
        last = date
    return False
