#include "widgets/data/formula_dialog.h"

#include "core/edits/column_edits.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace coppice {

FormulaDialog::FormulaDialog(const Schema &schema, QWidget *parent)
    : QDialog(parent),
      m_name(named(new QLineEdit(toQt(unusedName(schema, tr("computed").toStdString()))), "computedName",
                   tr("Name"))),
      m_formula(named(new QLineEdit, "formula", tr("Formula"))),
      m_preview(makeLabel(TextRole::Plain, {}, "formulaPreview"))
{
    setWindowTitle(tr("Add a Computed Column"));
    resize(640, 400);
    m_formula->setPlaceholderText("income / age");
    m_preview->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_preview->setAlignment(Qt::AlignTop);
    auto *columns =
        named(new QListWidget, "formulaColumns", tr("Columns; click one to put it in the formula"));
    columns->addItems(namesOf(schema));
    columns->setUniformItemSizes(true);
    columns->setMaximumWidth(200);
    connect(columns, &QListWidget::clicked, this, [this, names = schema.names()](const QModelIndex &index) {
        m_formula->insert(toQt(formulaName(names[index.row()])));
        m_formula->setFocus();
    });
    QLabel *help =
        makeLabel(TextRole::Muted,
                  tr("Click a column to use it. A name with spaces goes in [brackets].\n\n"
                     "Signs:  + - * / ^   < <= = != >= >   and  or\n"
                     "Choices:  age > 65 ? \"retired\" : \"working\"\n"
                     "Labels:  city = \"Leeds\" gives 1 or 0\n"
                     "Functions:  abs sqrt ln log10 exp round floor ceil mod min max avg\n"
                     "Dates count in days:  left - joined, year(joined), month, day, weekday, hour\n\n"
                     "Where an input is missing so is the result, unless you ask:\nmissing(age) ? 0 : age"));
    help->setAlignment(Qt::AlignTop);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_add = named(buttons->addButton(tr("Add the Column"), QDialogButtonBox::AcceptRole), "addComputed",
                  tr("Add the column"));
    m_add->setDefault(true);

    auto *form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Formula"), m_formula);
    form->addRow(QString(), m_preview);
    auto *reference = new QHBoxLayout;
    reference->setSpacing(14);
    reference->addWidget(columns);
    reference->addWidget(help, 1);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addLayout(reference, 1);
    layout->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_name, &QLineEdit::textChanged, this, &FormulaDialog::changed);
    connect(m_formula, &QLineEdit::textChanged, this, &FormulaDialog::changed);
    m_formula->setFocus();
    showFault({});
}

std::string FormulaDialog::name() const
{
    return m_name->text().trimmed().toStdString();
}

std::string FormulaDialog::formula() const
{
    return m_formula->text().toStdString();
}

void FormulaDialog::showPreview(const ComputedColumn &firstRows)
{
    constexpr std::size_t shown = 8;
    QStringList cells;
    for (std::size_t row = 0; row < std::min(firstRows.cells.size(), shown); ++row) {
        const double cell = firstRows.cells[row];
        if (isMissing(cell))
            cells << "?";
        else
            cells << oneLine(firstRows.attribute.hasLabels() ? firstRows.attribute.textOf(cell)
                                                             : readableText(cell));
    }
    m_preview->setText(tr("The first rows give: %1").arg(cells.join(",  ")));
    m_preview->setFont(font());
    m_add->setEnabled(true);
}

void FormulaDialog::showFault(const QString &message)
{
    m_preview->setText(message);
    m_preview->setFont(scaledFont(font(), 1, QFont::DemiBold));
    m_add->setEnabled(false);
}

} // namespace coppice
