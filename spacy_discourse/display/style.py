"""The style sheets. STYLE reaches nothing outside an analysis, so that it can sit in a notebook."""

PAGE_STYLE = """
body { margin: 0 auto; padding: clamp(6px, 2vw, 20px); max-width: 1100px; background: #f2f3f5; }
"""

STYLE = """
.sd { display: flex; flex-wrap: wrap; gap: 12px 32px; margin: 0 0 16px; text-align: left;
  padding: 18px clamp(10px, 2.5vw, 26px); border: 1px solid #dfe2e8; border-radius: 10px;
  font: 16px/1.6 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
  color: #1f2430; background: #fff; overflow-wrap: anywhere; }
.sd header { flex: 100%; padding-bottom: 8px; border-bottom: 1px solid #e8eaef; font-weight: 600; }
.sd section { min-width: 0; }
.sd .sd-tree { flex: 9 1 480px; }
.sd .sd-timeline { flex: 1 1 270px; }
.sd section h2 { margin: 0; font-size: 15px; font-weight: 700; line-height: 1.6; }
.sd small { font-size: 12px; font-weight: 400; color: #646c7c; }
.sd mark { padding: 1px 2px; border-radius: 3px; color: #1f2430; background: #ffe58f; }
.sd .sd-key { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; margin: 4px 0 14px;
  font-size: 12px; color: #646c7c; }
.sd .sd-remark { margin: 8px 0 0; font-size: 13px; color: #646c7c; }

.sd .sd-node { position: relative; padding-left: 16px; border-radius: 6px; }
.sd .sd-node::before { content: ""; position: absolute; inset: 15px auto 15px 2px; width: 9px;
  border: 1.5px solid #98a1b2; border-right: 0; border-radius: 6px 0 0 6px; }
.sd .sd-node:has(> .sd-bracket:hover) { background: #f1f4fa; }
.sd .sd-clause { display: flex; align-items: baseline; gap: 8px; margin: 0; padding: 2px 0; }
.sd .sd-clause > small { flex: none; min-width: 1ch; }
.sd .sd-link { position: relative; display: flex; flex-wrap: wrap; align-items: center; gap: 3px 4px;
  padding: 2px 0 2px 16px; }
.sd .sd-bracket::before { content: ""; position: absolute; top: 12px; left: -13px; width: 25px;
  border-top: 1.5px solid #98a1b2; }
.sd .sd-sentences { margin: 7px 0; padding: 0; }
.sd .sd-sentences::before, .sd .sd-sentences::after { content: ""; border-top: 1.5px dashed #c3c9d4; }
.sd .sd-sentences::before { width: 28px; }
.sd .sd-sentences::after { flex: 1; }
.sd .sd-label { padding: 1px 8px; border-radius: 10px; font-size: 12px; }
.sd .sd-label small { font-size: 11px; color: inherit; opacity: .8; }
.sd .sd-compound { color: #17499c; background: #e3edff; }
.sd .sd-frame { color: #14603e; background: #ddf3e6; }
.sd .sd-PDTB { color: #5d3499; background: #efe7fb; }

.sd .sd-t0 { --sd-topic: #b8430f; --sd-tint: #ffebdf; }
.sd .sd-t1 { --sd-topic: #0a6f80; --sd-tint: #dcf4f7; }
.sd .sd-t2 { --sd-topic: #ad2565; --sd-tint: #fde6f0; }
.sd .sd-t3 { --sd-topic: #556b0c; --sd-tint: #eef4d4; }
.sd .sd-topic { padding: 1px 2px; border-radius: 3px; color: var(--sd-topic); background: var(--sd-tint); }
.sd .sd-gap, .sd a.sd-gap:link, .sd a.sd-gap:visited { margin: 0 3px 0 1px; padding: 0 5px;
  border: 1px dashed; border-radius: 4px; font-size: max(12px, .85em);
  color: var(--sd-topic, #646c7c); text-decoration: none; }
.sd a.sd-gap:hover { background: var(--sd-tint); }
.sd [id] { scroll-margin: 30vh; }
.sd .sd-topic:target { outline: 2px solid; }
.sd .sd-clause:target { background: #fff6d6; }

.sd .sd-target { position: relative; outline: 0; text-decoration: underline dotted #98a1b2 1px;
  text-underline-offset: 5px; }
.sd .sd-core { text-decoration-style: solid; }
.sd [data-frame] { cursor: help; }
.sd [data-frame]:is(:hover, :focus)::after { content: attr(data-frame); position: absolute; z-index: 1;
  bottom: calc(100% + 4px); left: 50%; transform: translateX(-50%); width: max-content; max-width: 80vw;
  padding: 2px 8px; border-radius: 5px; font-size: 13px; color: #fff; background: #1f2430;
  pointer-events: none; }
@media (max-width: 860px) {
  .sd [data-frame]:is(:hover, :focus)::after { position: fixed; bottom: 16px; font-size: 16px; }
}

.sd section ol { margin: 0 0 0 8px; padding: 0; border-left: 2px solid #dfe2e8; list-style: none; }
.sd li { margin: 0; padding: 0 0 3px 18px; }
.sd .sd-date { font-size: 13px; font-weight: 600; }
.sd li + li .sd-date { padding-top: 8px; }
.sd .sd-event { position: relative; display: flex; align-items: baseline; gap: 8px; }
.sd .sd-event i { position: absolute; top: 4px; left: -28px; width: 18px; border-radius: 9px;
  font: 11px/18px sans-serif; text-align: center; color: #fff; background: #6c768a; }
.sd .sd-event a { font-weight: 700; color: inherit; text-decoration: none; }
.sd .sd-event a:hover { text-decoration: underline; }
.sd .sd-status { margin-left: auto; padding: 0 7px; border-radius: 9px; font-size: 12px; color: #4d5565;
  background: #eef0f4; }
.sd [data-status=planned] { color: #17499c; background: #e3edff; }
.sd [data-status=possible] { color: #7a5200; background: #fff1c9; }
.sd [data-status=negated] { color: #a32020; background: #fde4e4; }
"""
