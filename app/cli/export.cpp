#include "app/cli/commands.h"
#include "core/export/code/formats.h"
#include "core/io/model_file.h"

#include <filesystem>

namespace coppice {

void runExport(const Request &request, Console &console)
{
    const std::string text =
        exported(loadModel(request.modelFile), request.format.value_or(ExportFormat::Text), request.sqlTable);
    if (request.output.empty())
        console.out() << text;
    else if (std::error_code absent; std::filesystem::equivalent(request.output, request.modelFile, absent))
        throw UsageError("That would overwrite the model. Name another file.");
    else
        writeFile(request.output, text);
}

} // namespace coppice
