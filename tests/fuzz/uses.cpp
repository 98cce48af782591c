#include "fuzz/uses.h"

#include "core/evaluation/curves.h"
#include "core/export/code/formats.h"
#include "core/export/comparison_text.h"
#include "core/export/explanation.h"
#include "core/export/model_tables.h"
#include "core/export/scores_text.h"
#include "core/io/model_file.h"
#include "core/io/table_writer.h"

namespace coppice::fuzzing {
namespace {

/// Rows with gaps, with each of the first labels, and with ordinary and extreme numbers.
Dataset rowsFor(const Schema &schema)
{
    const std::vector<double> numbers{missingValue, 0, 1, 2.5, 80, -1e308, 1e308};
    Dataset::Parts parts{.schema = schema};
    for (const Attribute &attribute : schema.attributes) {
        std::vector<double> cells = numbers;
        for (std::size_t row = 1; attribute.hasLabels() && row < cells.size(); ++row)
            cells[row] = attribute.labels.empty()
                             ? missingValue
                             : static_cast<double>((row + parts.columns.size()) % attribute.labels.size());
        parts.columns.push_back(Column::ofCells(std::move(cells), attribute.hasLabels()));
    }
    return Dataset(std::move(parts));
}

void predictRows(const Model &model, const Dataset &data)
{
    const ModelOnTable applied(model, data);
    for (const double prediction : applied.answers(allRows(data)).predictions)
        model.schema().classAttribute().textOf(prediction);
    for (RowIndex row = 0; row < std::min(data.rowCount(), RowIndex{3}); ++row)
        explain(model.body(), applied.filtered(), row);
}

void useEvaluation(const Evaluation &evaluation)
{
    evaluationText(evaluation);
    for (const TestedRow &row : evaluation.rows)
        evaluation.tested.schema().classAttribute().textOf(row.predicted);
    if (!evaluation.tested.schema().hasNominalClass()) {
        predictionChart(evaluation);
        residualChart(evaluation);
    } else if (!evaluation.probabilities.empty()) {
        calibrationChart(scoredRows(evaluation, 0), 0);
    }
}

void useRun(const Run &run)
{
    use(run.spec);
    describe(run.plan);
    exported(*run.model, ExportFormat::Text);
    unlessRefused([&] { predictRows(*run.model, run.data); });
    if (run.evaluation)
        useEvaluation(*run.evaluation);
    if (run.handwork) {
        describe(*run.handwork);
        unlessRefused([&] { scoreByHand(*run.model, run.data, run.handwork->aside->sharesOf(run.data)); });
    }
}

} // namespace

void use(const Dataset &data)
{
    tableToText(data, TableFormat::Arff);
    tableToText(data, TableFormat::Csv);
    data.prepareRanks({});
    unlessRefused([&] { LearnerSpec::parse("DecisionStump").train(data); });
}

void use(const Model &model)
{
    modelToText(model);
    importanceTable(model.body(), model.schema());
    if (model.tree() != nullptr)
        leafTable(*model.tree(), model.schema());
    for (const ExportKind &kind : exportKinds)
        unlessRefused([&] { exported(model, kind.format); });
    if (model.predicts())
        predictRows(model, rowsFor(model.inputSchema()));
}

void use(const Project &project)
{
    const Dataset &data = project.table.data;
    use(data);
    for (const RowTest &test : project.table.rowTests)
        unlessRefused([&] {
            textOf(test, data.schema());
            conditionOf(test, data.schema());
        });
    for (const Run &run : project.runs)
        useRun(run);
}

void use(const LearnerSpec &spec)
{
    titleOf(spec);
    LearnerSpec::parse(spec.settings().text());
}

} // namespace coppice::fuzzing
