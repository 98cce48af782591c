#include "widgets/data/import_dialog.h"

#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/notice_bar.h"
#include "widgets/data/reader_notices.h"
#include "widgets/data/table_model.h"
#include "widgets/data/table_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QStyledItemDelegate>
#include <QTableWidget>

namespace coppice {
namespace {

constexpr std::string_view listedSeparators = ",;\t| ";

/// The lists of a mark or an order start with "Automatic", and then follow the enumeration.
template <class Enum>
std::optional<Enum> choiceIn(const QComboBox *list)
{
    return list->currentIndex() <= 0 ? std::nullopt
                                     : std::optional(static_cast<Enum>(list->currentIndex() - 1));
}

template <class Enum>
void showChoice(QComboBox *list, std::optional<Enum> choice)
{
    list->setCurrentIndex(choice ? static_cast<int>(*choice) + 1 : 0);
}

/// Edits a column's type with a list that opens at once.
class TypeDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem & /*option*/,
                          const QModelIndex &index) const override
    {
        auto *list = named(new QComboBox(parent), "importType", ImportDialog::tr("Type"));
        for (const ColumnType type :
             {ColumnType::Numeric, ColumnType::Nominal, ColumnType::Date, ColumnType::Text})
            list->addItem(toQt(nameOf(type)));
        connect(list, &QComboBox::textActivated, list,
                [cell = QPersistentModelIndex(index)](const QString &type) {
                    const_cast<QAbstractItemModel *>(cell.model())->setData(cell, type);
                });
        return list;
    }

    /// Only picking sets a type. Passing through the list does not.
    void setModelData(QWidget * /*editor*/, QAbstractItemModel * /*model*/,
                      const QModelIndex & /*index*/) const override
    {
    }
};

} // namespace

ImportDialog::ImportDialog(const QString &fileName, ReadOptions options, QWidget *parent)
    : QDialog(parent),
      m_options(std::move(options)),
      m_form(new QFormLayout),
      m_sheet(makeNarrowChoice("importSheet", tr("Sheet"), 12)),
      m_encoding(makeNarrowChoice("importEncoding", tr("Encoding"), 12)),
      m_separator(makeNarrowChoice("importSeparator", tr("Separator"), 12)),
      m_headerRow(named(new QSpinBox, "importHeaderRow", tr("Header row"))),
      m_decimalMark(makeNarrowChoice("importDecimalMark", tr("Decimal mark"), 12)),
      m_dateOrder(makeNarrowChoice("importDateOrder", tr("Dates"), 12)),
      m_missingMarks(named(new QLineEdit, "importMissingMarks", tr("Also missing"))),
      m_keepsAllRows(named(new QCheckBox(tr("Keep totals, units and footnotes")), "importKeepsAllRows",
                           tr("Keep every row"))),
      m_types(named(new QTableWidget(0, 2), "importTypes", tr("The columns' types"))),
      m_fault(named(new NoticeBar(NoticeBar::Tone::Error), "importFault", tr("Error"))),
      m_notes(named(new NoticeBar(NoticeBar::Tone::Quiet), "importNotes", tr("Notes"))),
      m_model(new TableModel(this)),
      m_view(named(new TableView(m_model), "importPreview", tr("Preview"))),
      m_size(makeLabel(TextRole::Muted, tr("Reading…"), "importSize"))
{
    setWindowTitle(tr("Import %1").arg(fileName));
    resize(1040, 620);
    createFields();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_import =
        named(buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole), "importButton", tr("Import"));
    m_import->setDefault(true);
    m_import->setEnabled(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *side = new QWidget;
    side->setFixedWidth(22 * fontMetrics().horizontalAdvance("nn"));
    auto *sideLayout = new QVBoxLayout(side);
    sideLayout->setContentsMargins({});
    sideLayout->addLayout(m_form);
    sideLayout->addWidget(m_types, 1);
    auto *preview = new QFrame;
    preview->setFrameShape(QFrame::StyledPanel);
    stackTightly(preview, {m_fault, m_notes, m_view}, m_view);
    auto *footer = new QHBoxLayout;
    footer->addWidget(m_size, 1);
    footer->addWidget(buttons);
    auto *layout = new QGridLayout(this);
    layout->setHorizontalSpacing(12);
    layout->addWidget(side, 0, 0);
    layout->addWidget(preview, 0, 1);
    layout->addLayout(footer, 1, 0, 1, 2);
    showOptions();
}

void ImportDialog::createFields()
{
    const QString automatic = tr("Automatic");
    m_encoding->addItems({"UTF-8", "windows-1252", "windows-1250", "windows-1251", "ISO-8859-1",
                          "ISO-8859-15", "macintosh", "UTF-16LE", "UTF-16BE", "Shift_JIS", "GB18030", "Big5",
                          "EUC-KR"});
    m_separator->addItems({automatic, tr("Comma"), tr("Semicolon"), tr("Tab"), tr("Bar"), tr("Space")});
    m_decimalMark->addItems({automatic, tr("Point: 1,234.5"), tr("Comma: 1.234,5")});
    m_dateOrder->addItems({automatic, tr("Day first: 31/12/2021"), tr("Month first: 12/31/2021")});
    m_headerRow->setRange(-1, 100'000);
    m_headerRow->setSpecialValueText(automatic);
    m_headerRow->setToolTip(tr("The row that holds the columns' names, or 0 if none does."));
    m_missingMarks->setPlaceholderText(tr("such as -999; unknown"));
    m_missingMarks->setToolTip(
        tr("Texts that mean a missing value, with semicolons between them. An empty cell and ? always do."));
    for (QWidget *field : std::initializer_list<QWidget *>{m_sheet, m_encoding, m_separator, m_headerRow,
                                                           m_decimalMark, m_dateOrder, m_missingMarks}) {
        m_form->addRow(field->accessibleName(), field);
        if (auto *list = qobject_cast<QComboBox *>(field))
            connect(list, &QComboBox::activated, this, &ImportDialog::takeOptions);
    }
    m_form->addRow(m_keepsAllRows);
    m_form->setRowVisible(m_sheet, false);
    connect(m_headerRow, &QSpinBox::valueChanged, this, &ImportDialog::takeOptions);
    connect(m_missingMarks, &QLineEdit::textEdited, this, &ImportDialog::takeOptions);
    connect(m_keepsAllRows, &QCheckBox::clicked, this, &ImportDialog::takeOptions);

    m_types->setHorizontalHeaderLabels({tr("Column"), tr("Type")});
    m_types->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_types->verticalHeader()->hide();
    m_types->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    m_types->setSelectionMode(QAbstractItemView::NoSelection);
    m_types->setEditTriggers(QAbstractItemView::AllEditTriggers);
    m_types->setTabKeyNavigation(false);
    m_types->setItemDelegateForColumn(1, new TypeDelegate(this));
    connect(m_types, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem *item) {
        ReadOptions options = m_options;
        options.types[m_types->item(item->row(), 0)->text().toStdString()] =
            columnTypeNamed(item->text().toStdString()).value_or(ColumnType::Text);
        change(std::move(options));
    });
}

void ImportDialog::showOptions()
{
    const QSignalBlocker blocker(m_headerRow);
    const QString encoding = m_options.encoding.empty() ? "UTF-8" : toQt(m_options.encoding);
    if (m_encoding->findText(encoding) < 0)
        m_encoding->addItem(encoding);
    m_encoding->setCurrentText(encoding);
    m_separator->setCurrentIndex(
        m_options.separator ? static_cast<int>(listedSeparators.find(*m_options.separator) + 1) : 0);
    m_headerRow->setValue(m_options.headerRow ? static_cast<int>(*m_options.headerRow) : -1);
    showChoice(m_decimalMark, m_options.decimalMark);
    showChoice(m_dateOrder, m_options.dateOrder);
    QStringList marks;
    for (const std::string &mark : m_options.missingMarks)
        marks << toQt(mark);
    m_missingMarks->setText(marks.join("; "));
    m_keepsAllRows->setChecked(m_options.keepAllRows);
}

void ImportDialog::takeOptions()
{
    ReadOptions options = m_options;
    options.sheet = m_sheet->currentIndex() > 0 ? m_sheet->currentText().toStdString() : "";
    options.encoding = m_encoding->currentIndex() > 0 ? m_encoding->currentText().toStdString() : "";
    options.separator = m_separator->currentIndex() > 0
                            ? std::optional(listedSeparators[m_separator->currentIndex() - 1])
                            : std::nullopt;
    options.headerRow =
        m_headerRow->value() >= 0 ? std::optional<std::size_t>(m_headerRow->value()) : std::nullopt;
    options.decimalMark = choiceIn<DecimalMark>(m_decimalMark);
    options.dateOrder = choiceIn<DateOrder>(m_dateOrder);
    options.missingMarks.clear();
    for (const QString &mark : m_missingMarks->text().split(';'))
        if (!mark.trimmed().isEmpty())
            options.missingMarks.push_back(mark.trimmed().toStdString());
    options.keepAllRows = m_keepsAllRows->isChecked();
    // With other columns, what was said of the old ones by name no longer holds.
    if (options.sheet != m_options.sheet || options.separator != m_options.separator ||
        options.headerRow != m_options.headerRow || options.encoding != m_options.encoding) {
        options.types.clear();
        options.mergeCase.clear();
        options.ignored.clear();
        options.className.clear();
    }
    change(std::move(options));
}

void ImportDialog::change(ReadOptions options)
{
    if (options == m_options)
        return;
    m_options = std::move(options);
    m_import->setEnabled(false);
    m_size->setText(tr("Reading…"));
    emit optionsChanged();
}

void ImportDialog::showPreview(ImportPreview preview)
{
    m_preview = std::move(preview);
    const auto adopt = [this](const Remedy &remedy) {
        ReadOptions options = m_options;
        remedy.apply(options);
        change(options);
        showOptions();
    };
    const std::optional<LoadedTable> &loaded = m_preview.table;
    const Dataset &shown = loaded ? loaded->data : m_preview.glimpse.firstRows;
    m_fault->setNotices(loaded ? std::vector<Notice>()
                               : noticesOf({{m_preview.fault, m_preview.remedies}}, adopt));
    m_notes->setNotices(loaded ? noticesOf(loaded->notes, adopt) : std::vector<Notice>());
    m_model->setTable(shown);
    m_view->scrollToTop();
    listColumns(shown.schema());
    m_size->setText(
        loaded ? toQt(counted(shown.rowCount(), "row") + ", " + counted(shown.columnCount(), "column"))
               : tr("The first rows are shown as they stand in the file."));
    m_import->setEnabled(loaded.has_value());

    const std::vector<std::string> &sheets = m_preview.glimpse.sheets;
    if (!sheets.empty() && m_sheet->count() == 0) {
        m_sheet->addItem(tr("The first with a table"));
        for (const std::string &sheet : sheets)
            m_sheet->addItem(toQt(sheet));
    }
    m_sheet->setCurrentText(toQt(m_options.sheet));
    const bool isWorkbook = m_sheet->count() > 0;
    m_form->setRowVisible(m_sheet, isWorkbook);
    m_form->setRowVisible(m_encoding, !isWorkbook);
    m_form->setRowVisible(m_separator, !isWorkbook);
    for (QWidget *field : std::initializer_list<QWidget *>{m_separator, m_headerRow, m_keepsAllRows})
        field->setEnabled(!m_preview.glimpse.declaresColumns);
}

void ImportDialog::listColumns(const Schema &schema)
{
    constexpr ColumnIndex mostListed = 2000;
    const QSignalBlocker blocker(m_types);
    m_types->setRowCount(static_cast<int>(std::min(schema.size(), mostListed)));
    for (int row = 0; row < m_types->rowCount(); ++row) {
        const Attribute &attribute = schema[row];
        const auto asked = m_options.types.find(attribute.name);
        auto *name = new QTableWidgetItem(toQt(attribute.name));
        name->setFlags(Qt::ItemIsEnabled);
        auto *type = new QTableWidgetItem(m_preview.table ? toQt(nameOf(attribute.type)) : tr("automatic"));
        if (asked != m_options.types.end()) {
            type->setText(toQt(nameOf(asked->second)));
            type->setFont(scaledFont(font(), 1, QFont::DemiBold));
        }
        type->setForeground(palette().link());
        m_types->setItem(row, 0, name);
        m_types->setItem(row, 1, type);
    }
}

} // namespace coppice
