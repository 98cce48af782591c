#include "core/export/code/formats.h"

#include "core/export/model_text.h"

namespace coppice {

std::string exported(const Model &model, ExportFormat format, const std::string &table)
{
    if (format != ExportFormat::Text)
        model.requirePredictions();
    switch (format) {
    case ExportFormat::Dot:
        return dotOf(model);
    case ExportFormat::Sql:
        return sqlOf(model, table);
    case ExportFormat::Python:
        return pythonOf(model);
    case ExportFormat::C:
        return cOf(model);
    case ExportFormat::Pmml:
        return pmmlOf(model);
    case ExportFormat::Text:
        break;
    }
    return modelText(model, Members::All);
}

} // namespace coppice
