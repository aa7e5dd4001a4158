import type { JSX } from 'preact';
import { formatPlural, formatScore } from '../../src/core/util/format.ts';
import type { Formula, LogBase } from '../../src/core/vectorization/formulas.ts';
import type { ScoreStep } from '../../src/core/vectorization/score-steps.ts';
import type { Score } from '../../src/core/vectorization/weighting.ts';

/** Renders a formula as MathML. */
function renderFormula(formula: Formula, base: LogBase): JSX.Element {
  if (typeof formula === 'number') return <mn>{formatScore(formula)}</mn>;
  if (typeof formula === 'string') return <mi>{formula}</mi>;
  const left = renderFormula(formula[1], base);
  if (formula[0] === 'log') return renderFunctionCall(renderLogName(base), left);
  const right = renderFormula(formula[2], base);
  if (formula[0] === 'min') return renderFunctionCall(<mi>min</mi>, renderInfix(left, ',', right));
  if (formula[0] !== '/') return renderInfix(left, formula[0], right);
  return (
    <mfrac>
      {left}
      {right}
    </mfrac>
  );
}

const renderInfix = (left: JSX.Element, operator: string, right: JSX.Element) => (
  <mrow>
    {left}
    <mo>{operator}</mo>
    {right}
  </mrow>
);

const renderLogName = (base: LogBase) =>
  base === 'e' ? (
    <mi>ln</mi>
  ) : (
    <msub>
      <mi>log</mi>
      <mn>{base}</mn>
    </msub>
  );

/** CSS draws the parentheses, because glyphs stretch only if a math font is installed. */
const renderFunctionCall = (name: JSX.Element, argument: JSX.Element) => (
  <mrow>
    {name}
    <mrow class="bracketed">{argument}</mrow>
  </mrow>
);

function RowNorm({ kind, termCount }: Score['norm']) {
  const product = renderFunctionCall(<mi mathvariant="normal">Σ</mi>, renderInfix(<mi>TF</mi>, '×', <mi>IDF</mi>));
  return (
    <>
      <math>
        {kind === 'l2' ? (
          <>
            <mtext>√</mtext>
            <mrow class="radicand">
              {product}
              <mtext>²</mtext>
            </mrow>
          </>
        ) : (
          product
        )}
      </math>{' '}
      over {formatPlural(termCount, 'term')}
    </>
  );
}

/**
 * Renders the sides of an equation and its result. Each side is a separate `math` element, so that lines can wrap
 * between them.
 */
export function Equation({ step: { expressions, formulas, sum, value }, base }: { step: ScoreStep; base: LogBase }) {
  return (
    <span class="equation">
      {expressions.map((side, sideIndex) => (
        <span key={sideIndex}>
          {sideIndex > 0 && '= '}
          {formulas[sideIndex] ? (
            <math aria-label={side}>{renderFormula(formulas[sideIndex], base)}</math>
          ) : sum ? (
            <RowNorm {...sum} />
          ) : (
            side
          )}{' '}
        </span>
      ))}
      <span>
        {expressions.length > 0 && '= '}
        <strong>{formatScore(value)}</strong>
      </span>
    </span>
  );
}
