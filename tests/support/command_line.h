#pragma once

#include "app/cli/program.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <sstream>

namespace coppice::testing {

struct Ran {
    int status;
    std::string out;
    std::string err;

    QJsonObject json() const { return QJsonDocument::fromJson(QByteArray::fromStdString(out)).object(); }
};

inline Ran cli(const std::vector<std::string> &arguments)
{
    std::ostringstream out;
    std::ostringstream err;
    const int status = runCommandLine(arguments, out, err, false);
    return {status, out.str(), err.str()};
}

} // namespace coppice::testing
