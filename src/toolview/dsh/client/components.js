// The React components that dsh mounts. They hold state, and leave the drawing to RowView.

import { speaker } from "../../render/browser/phrases.js";
import { RowView } from "../../render/browser/row.js";
import { askEngine, isRefusal, queueSummary, verdictIn } from "./engine.js";
import { keepHeadInView } from "./opened_row.js";
import { argumentsOf, headOf, stateOf, textOf } from "./row_facts.js";

/** @import { Host } from "../../render/browser/body.js" */
/** @import { Verdict } from "./engine.js" */
/** @import { Disclosure, SeatProps } from "./types.js" */

/** @typedef {{props: SeatProps, language: string, disclosure: Disclosure, verdict: Verdict | null, setVerdict: (verdict: Verdict) => void}} RowState */

const FIRST_RETRY_MS = 1000;
// A result that the engine cannot finish would otherwise end one engine after another.
const LONGEST_RETRY_MS = 300_000;

const shellLanguage = () => document.documentElement.lang;

/** @param {() => void} listener */
function onLanguageChange(listener) {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ["lang"] });
  return () => observer.disconnect();
}

/**
 * @param {() => RowState} now
 * @param {boolean} hasEngine
 * @returns {Host}
 */
function hostFor(now, hasEngine) {
  /** @param {number} limit */
  const draw = async (limit) => {
    const { props, language } = now();
    const answer = await askEngine(props, { want: "body", language, limit });
    if (answer.card && language === now().language) now().setVerdict(verdictIn(answer));
    return answer;
  };
  return {
    toggle: () => now().disclosure.toggle(),
    draw: hasEngine ? draw : null,
    async source(part) {
      const { props, language } = now();
      if (part === "arguments") return argumentsOf(props.block);
      const asked = part !== "text" && hasEngine ? askEngine(props, { want: "source", language }) : null;
      return (await asked?.catch(() => null))?.source ?? textOf(props.block);
    },
    async tables() {
      const { props, language } = now();
      return (await askEngine(props, { want: "tables", language })).tables;
    },
    images() {
      const { block, loadImage } = now().props;
      return (block.content ?? []).flatMap(({ attachment }) =>
        attachment ? [() => loadImage(attachment)] : [],
      );
    },
    actions() {
      const { props, language } = now();
      if (!props.inspect) return [];
      return [{ label: speaker(language)("Inspect"), run: () => now().props.inspect?.() }];
    },
  };
}

/**
 * @param {() => RowState} now
 * @param {boolean} hasEngine
 */
function createRow(now, hasEngine) {
  const view = new RowView(hostFor(now, hasEngine));
  view.control.addEventListener("click", () => {
    if (view.control.matches(":focus-visible")) keepHeadInView(view.element, view.control);
  });
  return view;
}

/**
 * @param {typeof import("react")} React
 * @param {boolean} hasEngine
 */
export function createSeat(React, hasEngine) {
  /** @param {RowState} state */
  function useRow(state) {
    const latest = React.useRef(state);
    const mount = React.useRef(/** @type {HTMLDivElement | null} */ (null));
    const [view] = React.useState(() => createRow(() => latest.current, hasEngine));
    React.useLayoutEffect(() => {
      mount.current?.append(view.element);
      return () => view.close();
    }, [view]);
    React.useLayoutEffect(() => {
      latest.current = state;
      view.update(headOf(state.props, state.verdict), state.disclosure.expanded, speaker(state.language));
    });
    return React.createElement("div", { ref: mount, className: "tv tv-dsh" });
  }

  /** For shells whose seat has no `useDisclosure`. */
  function useOwnDisclosure() {
    const [expanded, setExpanded] = React.useState(false);
    return { expanded, toggle: () => setExpanded((open) => !open) };
  }

  /**
   * @param {SeatProps} props
   * @param {string} language
   */
  function useVerdict(props, language) {
    const [verdict, setVerdict] = React.useState(/** @type {Verdict | null} */ (null));
    const wanted = hasEngine && stateOf(props) === "ok";
    React.useEffect(() => {
      if (!wanted) return;
      let mounted = true;
      /** @param {number} patience how long to wait before asking again, if the engine is away */
      const ask = (patience) =>
        queueSummary(async () => {
          if (!mounted) return;
          try {
            const answer = await askEngine(props, { want: "summary", language });
            if (mounted) setVerdict(verdictIn(answer));
          } catch (error) {
            if (!isRefusal(error) && patience <= LONGEST_RETRY_MS)
              setTimeout(() => ask(2 * patience), patience);
          }
        });
      ask(FIRST_RETRY_MS);
      return () => {
        mounted = false;
      };
    }, [wanted, language]);
    return { verdict, setVerdict };
  }

  /** @param {SeatProps} props */
  function Preparing(props) {
    const language = React.useSyncExternalStore(onLanguageChange, shellLanguage);
    const disclosure = { expanded: false, toggle() {} };
    return useRow({ props, language, disclosure, verdict: null, setVerdict() {} });
  }

  /** @param {SeatProps} props */
  function Started(props) {
    const language = React.useSyncExternalStore(onLanguageChange, shellLanguage);
    const useDisclosure = props.useDisclosure ?? useOwnDisclosure;
    return useRow({ props, language, disclosure: useDisclosure(), ...useVerdict(props, language) });
  }

  // One component a stage, so that the order of hooks never changes within one.
  return (/** @type {SeatProps} */ props) =>
    React.createElement(props.phase === "preparing" ? Preparing : Started, { ...props, key: props.callId });
}
