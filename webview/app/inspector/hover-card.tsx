import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Selection } from '../../../src/queries/selection.ts';
import { DiagnosisNote } from '../../views/diagnostics/diagnosis.tsx';
import { usePanel, useQuery } from '../hooks.ts';
import { Store, useStore } from '../host-client.ts';
import { InspectionDetails, InspectionTitle, ScoreEquations } from './inspection-details.tsx';

const DELAY_MS = 300;
const hoverTargetStore = new Store<{ selection: Selection; x: number; y: number } | undefined>(undefined);
let timer: number | undefined;
let currentKey: string | undefined;

/** Shows the card for `selection` after `DELAY_MS`. Without a selection, hides the card. */
export function showHoverCard(selection?: Selection, event?: MouseEvent): void {
  const key = JSON.stringify(selection);
  if (key === currentKey) return;
  currentKey = key;
  clearTimeout(timer);
  hoverTargetStore.set(undefined);
  if (selection && event)
    timer = window.setTimeout(() => hoverTargetStore.set({ selection, x: event.clientX, y: event.clientY }), DELAY_MS);
}

for (const type of ['mousedown', 'keydown', 'wheel'])
  window.addEventListener(type, () => showHoverCard(), { capture: true, passive: true });

/** Returns the mouse handlers to spread on an element that has a hover card. */
export const createHoverHandlers = (selection: Selection) => ({
  onMouseEnter: (event: MouseEvent) => showHoverCard(selection, event),
  onMouseLeave: () => showHoverCard(),
});

export function HoverCard() {
  const target = useStore(hoverTargetStore);
  const { areAnswersHidden } = usePanel().state;
  const { result: inspection, isStale } = useQuery('inspectSelection', target && [target.selection]);
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!card.current || !target) return;
    const { offsetWidth, offsetHeight, style } = card.current;
    style.left = `${Math.max(4, Math.min(target.x, innerWidth - offsetWidth - 4))}px`;
    style.top = `${target.y + 20 + offsetHeight < innerHeight ? target.y + 20 : Math.max(4, target.y - 16 - offsetHeight)}px`;
  });
  if (!inspection || isStale || areAnswersHidden) return null;
  return (
    <div class="hover-card" role="tooltip" ref={card}>
      <InspectionTitle inspection={inspection} />
      {inspection.dropDiagnosis && <DiagnosisNote diagnosis={inspection.dropDiagnosis} isReadOnly />}
      <InspectionDetails inspection={inspection} />
      {'tfidf' in inspection.inCorpus && <ScoreEquations score={inspection.inCorpus.tfidf} />}
    </div>
  );
}
