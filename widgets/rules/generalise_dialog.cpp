#include "widgets/rules/generalise_dialog.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialog>
#include <QFormLayout>
#include <QObject>
#include <QSpinBox>
#include <QString>
#include <QWidget>

#include <algorithm>

namespace coppice {

std::optional<Generalising> askHowToGeneralise(QWidget *parent, const Schema &schema)
{
    const auto tr = [](const char *text) {
        return QCoreApplication::translate("coppice::GeneraliseDialog", text);
    };
    QDialog dialog(parent);
    dialog.setWindowTitle(tr("Generalise the Rules"));
    dialog.setMinimumWidth(430);
    auto *layout = new QFormLayout(&dialog);
    layout->addRow(
        makeLabel(TextRole::Muted, tr("Each change is kept only if the whole set then gets no more training "
                                      "rows wrong. Rules that a wider one makes needless are removed.")));
    const auto addBox = [&](const char *name, const QString &text, bool isOn) {
        auto *box = named(new QCheckBox(text), name, text);
        box->setChecked(isOn);
        layout->addRow(box);
        return box;
    };
    const bool hasGroups = std::ranges::any_of(
        schema.attributes, [](const Attribute &attribute) { return attribute.hierarchy != nullptr; });
    const QCheckBox *drops = addBox("dropsConditions", tr("&Drop conditions"), true);
    const QCheckBox *merges =
        addBox("mergesValues", tr("&Merge rules that differ only in one attribute's values"), true);
    QCheckBox *climbs = addBox("climbsHierarchies", tr("&Climb from labels to their group"), hasGroups);
    QCheckBox *strict =
        addBox("needsWholeGroup", tr("Only if the rules name &every label of the group"), false);
    climbs->setEnabled(hasGroups);
    strict->setEnabled(hasGroups);
    QObject::connect(climbs, &QCheckBox::toggled, strict, &QWidget::setEnabled);
    if (!hasGroups)
        layout->addRow(
            makeLabel(TextRole::Muted,
                      tr("To climb, first put a column's labels into groups, under Data, Column, Labels.")));
    auto *tolerance = named(new QSpinBox, "tolerance", tr("More errors allowed"));
    tolerance->setMaximum(1'000'000);
    layout->addRow(tr("More errors &allowed, in all"), tolerance);
    layout->addRow(makeDialogButtons(dialog));
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return Generalising{climbs->isChecked(), strict->isChecked(), merges->isChecked(), drops->isChecked(),
                        static_cast<double>(tolerance->value())};
}

} // namespace coppice
