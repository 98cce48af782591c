#pragma once

#include <QDialog>
#include <QString>
#include <QStringList>
#include <QWidget>

#include <functional>
#include <optional>
#include <vector>

namespace coppice {

/// Lets the user tick some entries. Gives their places, or nothing if the user backs out.
std::optional<std::vector<int>> askForTicks(QWidget *parent, const QString &title, const QString &sentence,
                                            const QStringList &entries,
                                            const std::function<bool(int)> &startsTicked);

/// Shows a dialog of one widget under a sentence, and says whether the user pressed OK.
bool askWith(QDialog &dialog, const QString &sentence, QWidget *content);

} // namespace coppice
