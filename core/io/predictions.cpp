#include "core/io/predictions.h"

#include "core/export/explanation.h"
#include "core/io/formats/csv_writing.h"
#include "core/io/model_input.h"
#include "core/model/wording.h"
#include "core/support/overloaded.h"
#include "core/support/parallel.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace coppice {
namespace {

std::string headerLine(const Schema &schema, const PredictionColumns &columns)
{
    std::vector<std::string> names;
    for (const std::string &label : textsOf(schema.classAttribute().labels))
        names.push_back("p(" + label + ")");
    if (columns.explanation)
        names.emplace_back("explanation");
    names.insert(names.end(), columns.kept.begin(), columns.kept.end());
    std::string line = "predicted";
    for (const std::string &name : names)
        appendCsvCell(line += ',', name);
    return line + '\n';
}

void appendLine(std::string &text, const Model &model, const ModelOnTable &applied, const Dataset &batch,
                RowIndex row, const PredictionColumns &columns, const Answers &answers)
{
    const Schema &schema = model.inputSchema();
    const double predicted = answers.predictions[row];
    appendCsvCell(text, isMissing(predicted) ? "?" : schema.classAttribute().textOf(predicted));
    for (const double probability : answers[row].first(schema.classCount()))
        fmt::format_to(std::back_inserter(text), FMT_COMPILE(",{}"), probability);
    if (columns.explanation)
        appendCsvCell(text += ',', explain(model.body(), applied.filtered(), row).text);
    for (ColumnIndex kept = schema.size(); kept < batch.columnCount(); ++kept)
        appendCsvCell(text += ',', batch.cellText(row, kept));
    text += '\n';
}

} // namespace

std::vector<Note> writePredictions(const Model &model, const std::filesystem::path &path,
                                   const ReadOptions &options, const PredictionColumns &columns,
                                   const ByteSink &write, const Task &task)
{
    constexpr std::size_t rowsInPiece = 2048;
    model.requirePredictions();
    // Held back until the file has proved readable, so that a refusal prints nothing.
    std::string header = headerLine(model.schema(), columns);
    std::vector<Note> notes =
        readRowsToPredict(path, model, columns.kept, options, task, [&](const Dataset &batch) {
            const ModelOnTable applied(model, batch, task);
            const Answers answers = applied.answers(allRows(batch), task.silent());
            std::vector<std::string> pieces((batch.rowCount() + rowsInPiece - 1) / rowsInPiece);
            forEachInParallel(pieces.size(), task.silent(), [&](std::size_t piece) {
                const std::size_t end = std::min<std::size_t>((piece + 1) * rowsInPiece, batch.rowCount());
                for (auto row = static_cast<RowIndex>(piece * rowsInPiece); row < end; ++row)
                    appendLine(pieces[piece], model, applied, batch, row, columns, answers);
            });
            write(std::exchange(header, {}));
            for (const std::string &piece : pieces)
                write(piece);
        });
    write(header);
    return notes;
}

} // namespace coppice
