#include "widgets/common/ticking.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"

#include <QListWidget>
#include <QListWidgetItem>
#include <QVBoxLayout>

namespace coppice {

bool askWith(QDialog &dialog, const QString &sentence, QWidget *content)
{
    auto *layout = new QVBoxLayout(&dialog);
    layout->addWidget(makeLabel(TextRole::Muted, sentence));
    layout->addWidget(content);
    layout->addWidget(makeDialogButtons(dialog));
    return dialog.exec() == QDialog::Accepted;
}

std::optional<std::vector<int>> askForTicks(QWidget *parent, const QString &title, const QString &sentence,
                                            const QStringList &entries,
                                            const std::function<bool(int)> &startsTicked)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    auto *list = named(new QListWidget, "ticks", title);
    list->setUniformItemSizes(true);
    list->setMinimumWidth(320);
    for (int place = 0; place < entries.size(); ++place)
        (new QListWidgetItem(entries[place], list))
            ->setCheckState(startsTicked(place) ? Qt::Checked : Qt::Unchecked);
    if (!askWith(dialog, sentence, list))
        return std::nullopt;
    std::vector<int> ticked;
    for (int place = 0; place < list->count(); ++place)
        if (list->item(place)->checkState() == Qt::Checked)
            ticked.push_back(place);
    return ticked;
}

} // namespace coppice
