#include "app/cli/commands.h"
#include "app/common/samples.h"
#include "core/edits/row_edits.h"
#include "core/io/project_file.h"
#include "core/io/table_reader.h"
#include "core/io/table_writer.h"

namespace coppice {

void runConvert(const Request &request, Console &console)
{
    const std::vector<FilterSpec> filters = request.parsedFilters();
    const bool makesProject = isProject(request.output, {});
    if (!makesProject)
        tableFormatOf(request.output);
    request.refuseToOverwriteInput();
    const auto [data, notes, ownFilters] =
        readTable(locate(request.data), request.reading, console.task("Reading"));
    console.tell(notes);
    const TrainingTable filtered =
        fitFilters(filters, {data, allRows(data)}, console.task("Filtering")).table;
    if (makesProject) {
        saveProject({{.data = data, .filters = filters.empty() ? ownFilters : filters}}, request.output,
                    console.task("Saving"));
        return;
    }
    if (!ownFilters.empty())
        console.tell(std::array{Note{"The project's own filters are not applied."}});
    for (std::string &loss : saveTable(filters.empty() ? data : tableOfRows(filtered.data, filtered.rows),
                                       request.output, console.task("Saving")))
        console.tell(std::array{Note{std::move(loss)}});
}

} // namespace coppice
