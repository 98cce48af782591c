#pragma once

#include "core/data/schema.h"
#include "core/io/read_options.h"
#include "core/options/option.h"

#include <QStringList>
#include <QWidget>

#include <optional>

namespace coppice {

// These ask for the value of an option, and give nothing if the user backs out.

std::optional<ColumnNames> askForColumns(QWidget *parent, const Option &option, QStringList columns,
                                         const ColumnNames &chosen);
std::optional<std::string> askForCosts(QWidget *parent, const std::string &costs, const QStringList &classes);
std::optional<std::string> askForColumnWeights(QWidget *parent, const std::string &weights,
                                               const QStringList &columns);

} // namespace coppice
