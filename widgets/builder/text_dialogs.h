#pragma once

#include "core/model/tree.h"

#include <QString>
#include <QWidget>

#include <optional>

namespace coppice {

// Each gives nothing if the user backs out.

std::optional<Annotation> askForAnnotation(QWidget *parent, const Annotation &before);
std::optional<QString> askForTreeText(QWidget *parent, const QString &before, const QString &fault);

} // namespace coppice
