import type { JSX } from "preact";
import type { Report } from "../../report";
import { DataTable } from "../../views/DataTable";
import type { Call } from "../api";
import { PageHead, Tabs } from "../parts/PageHead";
import { Results } from "../parts/Results";
import { Await, Empty } from "../parts/states";
import { useReport } from "../parts/useReport";
import { backTo, type Route } from "../route";
import { useSession } from "../session";
import { CalculatorActions, CalculatorQuestions } from "./CalculatorTools";
import { InputForm } from "./InputForm";
import { calcOptions, givenInputs } from "./inputs";

/** The form shows the inputs, and the comparison comes first. */
function withoutEchoes(report: Report): Report {
  return {
    ...report,
    tables: Object.fromEntries(
      Object.entries(report.tables).filter(([id]) => id !== "inputs" && id !== "comparison"),
    ),
  };
}

export function CalculatorPage({ route }: { route: Route }): JSX.Element {
  const { calculators } = useSession().catalog;
  const calculator = route.path[1] ? calculators.find(({ name }) => name === route.path[1]) : calculators[0];
  const words = calculator ? givenInputs(calculator, route.params).map((pair) => pair.join("=")) : [];
  const call: Call | null = calculator
    ? { command: "calc", words: [calculator.name, ...words], options: calcOptions(calculator, route.params) }
    : null;
  const answer = useReport(call);
  return (
    <>
      <PageHead title={calculator?.title ?? "Calculators"} call={call}>
        Drag a slider, or type a value such as 500k or 2MB, or a range such as 10..80. The address holds the
        inputs.
      </PageHead>
      <Tabs
        label="Calculators"
        tabs={calculators.map(({ name, title }) => ({
          label: title,
          href: backTo(`calc/${name}`),
          current: name === calculator?.name,
        }))}
      />
      {calculator ? (
        <div class="workbench">
          <div class="form">
            <div class="card">
              <h2>Inputs</h2>
              <CalculatorActions calculator={calculator} route={route} report={answer.value?.report} />
              <InputForm calculator={calculator} route={route} report={answer.value?.report} />
            </div>
            <CalculatorQuestions calculator={calculator} route={route} />
          </div>
          <Await answer={answer}>
            {({ report }) => (
              <Results
                report={withoutEchoes(report)}
                first={Object.values(report.charts)
                  .slice(0, 1)
                  .map(({ section }) => section)}
              >
                {report.tables.comparison && <DataTable table={report.tables.comparison} pageSize={50} />}
              </Results>
            )}
          </Await>
        </div>
      ) : (
        <Empty title="There is no such calculator">Choose one above.</Empty>
      )}
    </>
  );
}
