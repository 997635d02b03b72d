import { useLayoutEffect } from "preact/hooks";
import { mount, type PageProps } from "../host";
import { useSaved } from "../saved";
import { Tabs } from "../widgets";
import { LogResolver } from "./log";
import { Runner } from "./runner";
import "../base.css";
import "./run.css";
import "./drawing.css";

const TABS = [{ title: "Run a DAG" }, { title: "Resolve a log" }];

/** The ISel run panel. Both tabs stay alive, so neither loses what was typed. */
function RunPage({ subject, focus }: PageProps) {
  const [tab, setTab] = useSaved("tab", 0);
  useLayoutEffect(() => focus && setTab(0), [focus]);
  return (
    <>
      <header class="bar">
        <Tabs label="Task" class="tasks" tabs={TABS} selected={tab} onSelect={setTab} />
        <span class="spacer" />
        <span class="muted">{subject.rootName}</span>
      </header>
      <div role="tabpanel" hidden={tab !== 0}>
        <Runner subject={subject} focus={focus} />
      </div>
      <div role="tabpanel" hidden={tab !== 1}>
        <LogResolver subject={subject} />
      </div>
    </>
  );
}

mount(RunPage);
