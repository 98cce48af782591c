#include "app/cli/commands.h"
#include "app/cli/json_output.h"
#include "app/common/samples.h"
#include "core/export/summary_text.h"
#include "core/export/text_table.h"
#include "core/insight/problems.h"
#include "core/io/table_reader.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace coppice {
namespace {

OutputJson columnJson(const Attribute &attribute, const ColumnSummary &summary)
{
    OutputJson json{{"name", attribute.name}, {"type", nameOf(attribute.type)}, {"missing", summary.missing}};
    if (attribute.ignored)
        json["ignored"] = true;
    if (attribute.type == ColumnType::Nominal) {
        json["values"] = textsOf(attribute.labels);
        json["counts"] = summary.labelCounts;
    } else if (attribute.type == ColumnType::Numeric) {
        json["min"] = jsonNumber(summary.minimum);
        json["max"] = jsonNumber(summary.maximum);
        json["mean"] = jsonNumber(summary.mean);
        json["deviation"] = jsonNumber(summary.deviation);
    } else if (attribute.type == ColumnType::Date && !isMissing(summary.minimum)) {
        json["min"] = attribute.textOf(summary.minimum);
        json["max"] = attribute.textOf(summary.maximum);
    }
    return json;
}

} // namespace

void runDescribe(const Request &request, Console &console)
{
    const auto [data, notes, filters] =
        readTable(locate(request.data), request.reading, console.task("Reading"));
    const Schema &schema = data.schema();
    const std::vector<ColumnSummary> summaries = summariseColumns(data, console.task("Summarising"));
    if (request.json) {
        OutputJson json{
            {"rows", data.rowCount()}, {"class", schema.classAttribute().name}, {"notes", jsonNotes(notes)}};
        for (ColumnIndex column = 0; column < schema.size(); ++column)
            json["columns"].push_back(columnJson(schema[column], summaries[column]));
        print(json, console);
        return;
    }
    console.tell(notes);
    std::vector<TextRow> rows{{"Column", "Type", "Missing", "Values"}};
    for (ColumnIndex column = 0; column < schema.size(); ++column)
        rows.push_back({schema[column].name, roleText(schema, column),
                        std::to_string(summaries[column].missing),
                        valuesText(schema[column], summaries[column])});
    console.out() << fmt::format("{}: {}, {}\n\n{}", data.name(), counted(data.rowCount(), "row"),
                                 counted(schema.size(), "column"), alignedTable(rows, "llrl"));
    const std::vector<Problem> problems = findProblems(data, console.task("Checking"));
    console.out() << (problems.empty() ? "" : "\nWorth a look:\n");
    for (const Problem &problem : problems)
        console.out() << "  " << problem.text << '\n';
}

} // namespace coppice
