#include "app/gui/run.h"

#include "app/common/command_text.h"

namespace coppice {

QString Run::commandLine() const
{
    std::vector<std::string> words{"coppice-cli", "evaluate", table.source, "--learner",
                                   spec.settings().text()};
    for (const auto &flags : {flagsOf(plan, testFile), flagsOf(table.reading)})
        words.insert(words.end(), flags.begin(), flags.end());
    return QString::fromStdString(shellLine(words));
}

} // namespace coppice
