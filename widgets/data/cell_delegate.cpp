#include "widgets/data/cell_delegate.h"

#include "widgets/common/actions.h"
#include "widgets/common/labels.h"
#include "widgets/data/grid_model.h"

#include <QCalendarWidget>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>

namespace coppice {
namespace {

constexpr const char *openedWith = "openedWith";

QLineEdit *lineOf(QWidget *editor)
{
    const auto *list = qobject_cast<QComboBox *>(editor);
    return list ? list->lineEdit() : qobject_cast<QLineEdit *>(editor);
}

QComboBox *makeLabelEditor(QWidget *parent, const Attribute &attribute, bool completes)
{
    QStringList labels;
    attribute.labels.forEach([&](const Label &label) { labels << toQt(label.text); });
    auto *list = new QComboBox(parent);
    list->setEditable(true);
    list->setInsertPolicy(QComboBox::NoInsert);
    list->addItems(labels);
    // Sorted, so that a label which is the start of another is not completed to that one.
    labels.sort();
    auto *completer = completes ? new QCompleter(labels, list) : nullptr;
    if (completer)
        completer->setCompletionMode(QCompleter::InlineCompletion);
    list->setCompleter(completer);
    return list;
}

void showCalendar(QLineEdit *line)
{
    constexpr int dateLength = 10;
    auto *calendar = new QCalendarWidget(line);
    calendar->setWindowFlags(Qt::Popup);
    calendar->setAttribute(Qt::WA_DeleteOnClose);
    calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
    calendar->setSelectedDate(QDate::fromString(line->text().left(dateLength), Qt::ISODate));
    const auto take = [line, calendar](QDate date) {
        line->setText(date.toString(Qt::ISODate) + line->text().mid(dateLength));
        calendar->close();
    };
    QObject::connect(calendar, &QCalendarWidget::clicked, line, take);
    QObject::connect(calendar, &QCalendarWidget::activated, line, take);
    calendar->move(line->mapToGlobal(line->rect().bottomLeft()));
    calendar->show();
    calendar->setFocus();
}

} // namespace

CellDelegate::CellDelegate(const GridModel &model, QObject *parent)
    : QStyledItemDelegate(parent), m_model(model)
{
}

QString CellDelegate::textIn(QWidget *editor)
{
    return lineOf(editor)->text();
}

bool CellDelegate::isChanged(QWidget *editor)
{
    return textIn(editor) != editor->property(openedWith).toString();
}

QWidget *CellDelegate::createEditor(QWidget *parent, const QStyleOptionViewItem & /*option*/,
                                    const QModelIndex &index) const
{
    constexpr std::size_t longestList = 2000;
    const Attribute &attribute = m_model.table().schema()[index.column()];
    const bool hasList = attribute.type == ColumnType::Nominal && !attribute.labels.empty() &&
                         attribute.labels.size() <= longestList;
    QWidget *editor = hasList ? static_cast<QWidget *>(makeLabelEditor(parent, attribute, m_completesLabels))
                              : new QLineEdit(parent);
    QLineEdit *line = lineOf(editor);
    line->setMaxLength(std::numeric_limits<int>::max());
    if (attribute.type == ColumnType::Numeric)
        line->setAlignment(Qt::AlignRight);
    if (attribute.type == ColumnType::Date) {
        line->setPlaceholderText(tr("2021-12-31"));
        line->addAction(makeAction(line, {"pickDate", tr("Calendar"), tr("Alt+Down"), "calendar"},
                                   [line] { showCalendar(line); }),
                        QLineEdit::TrailingPosition);
    }
    return named(editor, "cellEditor", toQt(attribute.name));
}

void CellDelegate::setEditorData(QWidget *editor, const QModelIndex &index) const
{
    // Only once: a repaint of the table must not take back what has been typed since.
    if (editor->property(openedWith).isValid())
        return;
    const QString text = index.data(Qt::EditRole).toString();
    if (auto *list = qobject_cast<QComboBox *>(editor))
        list->setCurrentIndex(list->findText(text));
    QLineEdit *line = lineOf(editor);
    line->setText(text);
    line->selectAll();
    editor->setProperty(openedWith, line->text());
}

void CellDelegate::setModelData(QWidget *editor, QAbstractItemModel *model, const QModelIndex &index) const
{
    // An editor can be committed twice, by a key and then by losing the focus.
    if (!isChanged(editor))
        return;
    const QString text = textIn(editor);
    editor->setProperty(openedWith, text);
    model->setData(index, text);
}

void CellDelegate::updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                                        const QModelIndex &index) const
{
    const bool hasButton = qobject_cast<QComboBox *>(editor) != nullptr ||
                           m_model.table().schema()[index.column()].type == ColumnType::Date;
    editor->setGeometry(option.rect.adjusted(-1, -1, hasButton ? 24 : 0, 0));
}

} // namespace coppice
