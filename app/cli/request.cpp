#include "app/cli/request.h"

namespace coppice {

std::vector<FilterSpec> Request::parsedFilters() const
{
    std::vector<FilterSpec> specs;
    specs.reserve(filters.size());
    for (const std::string &line : filters)
        specs.push_back(FilterSpec::parse(line));
    return specs;
}

void Request::refuseToOverwriteInput() const
{
    std::error_code noSuchFile;
    for (const std::string &input : {data, testFile, startFile})
        if (std::filesystem::equivalent(output, input, noSuchFile))
            throw UsageError("That would write over " + input +
                             ", which is being read. Give the output another name.");
}

} // namespace coppice
