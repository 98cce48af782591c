#include "core/io/formats/open_source.h"

#include "core/io/formats/arff_source.h"
#include "core/io/formats/c45_source.h"
#include "core/io/formats/csv_records.h"
#include "core/io/formats/xlsx_source.h"
#include "core/support/text.h"

namespace coppice {

std::unique_ptr<TableSource> openSource(const std::filesystem::path &path, FileBytes bytes,
                                        const ReadOptions &options, const ExpectedSheet &expected,
                                        const Task &task)
{
    const std::string name = path.filename().string();
    if (isZip(bytes.view()))
        return openWorkbook(ZipReader(name, std::string(bytes.view())), options, expected, task);
    if (bytes.view().starts_with("\xD0\xCF\x11\xE0"))
        throw ReadError(name + " is an old or a password-protected workbook. Save it as a plain .xlsx or as "
                               "CSV, and open that.");
    if (bytes.view().starts_with("\x1F\x8B"))
        throw ReadError(name + " is compressed. Unpack it first.");
    if (std::unique_ptr<TableSource> pair = openNamesAndData(path, bytes, options, task))
        return pair;
    SourceText text(name, std::move(bytes), options.encoding);
    if (equalIgnoringCase(path.extension().string(), ".arff") || looksLikeArff(text))
        return openArff(std::move(text));

    auto records = std::make_unique<CsvRecords>(std::move(text), options.separator, task);
    const char separator = records->separator();
    std::unique_ptr<TableSource> source = openSheet(std::move(records), name, options, expected);
    if (separator == ';')
        source->likelyDecimalMark = DecimalMark::Comma;
    if (separator != ',' && !options.separator)
        source->notes.insert(source->notes.begin(),
                             {"Read with " + separatorText(separator) + " between fields."});
    return source;
}

} // namespace coppice
