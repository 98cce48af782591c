#include "widgets/options/option_form.h"

#include "core/io/read_options.h"
#include "core/support/overloaded.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QFormLayout>
#include <QListWidget>
#include <QListWidgetItem>
#include <QLocale>
#include <QObject>
#include <QPushButton>
#include <QSizePolicy>
#include <QSpinBox>
#include <QString>
#include <QStringList>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>
#include <optional>

namespace coppice {
namespace {

/// Shows 0.25 and not 0.250000, with a point whatever the locale, as the command line takes it.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox()
    {
        setLocale(QLocale::c());
        setDecimals(6);
    }

    QString textFromValue(double value) const override
    {
        return QLocale::c().toString(value, 'f', QLocale::FloatingPointShortest);
    }
};

/// Nothing if the user backs out.
std::optional<ColumnNames> askForColumns(QWidget *parent, const Option &option, QStringList columns,
                                         const ColumnNames &chosen)
{
    for (const std::string &name : chosen)
        columns << toQt(name);
    columns.removeDuplicates();
    QDialog dialog(parent);
    dialog.setWindowTitle(OptionForm::tr("Choose the Columns"));
    auto *list = named(new QListWidget, "chosenColumns", dialog.windowTitle());
    list->setUniformItemSizes(true);
    for (const QString &name : columns)
        (new QListWidgetItem(name, list))
            ->setCheckState(std::ranges::count(chosen, name.toStdString()) > 0 ? Qt::Checked : Qt::Unchecked);

    auto *layout = new QVBoxLayout(&dialog);
    layout->addWidget(
        makeLabel(TextRole::Muted,
                  option.unset.empty()
                      ? OptionForm::tr("With none ticked, all that suit the filter are changed.")
                      : OptionForm::tr("With none ticked, they are chosen by %1.").arg(toQt(option.unset))));
    layout->addWidget(list);
    layout->addWidget(makeDialogButtons(dialog));
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    ColumnNames names;
    for (int row = 0; row < list->count(); ++row)
        if (list->item(row)->checkState() == Qt::Checked)
            names.push_back(columns[row].toStdString());
    return names;
}

} // namespace

void addCompactRow(QFormLayout *form, const QString &label, QWidget *field)
{
    field->setMinimumWidth(70);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    form->addRow(label, field);
}

QFormLayout *makeCompactForm(QWidget *owner)
{
    auto *layout = new QFormLayout(owner);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(5);

    return layout;
}

OptionForm::OptionForm(Settings settings, QStringList columns, QWidget *parent)
    : QWidget(parent), m_settings(std::move(settings)), m_columns(std::move(columns))
{
    QFormLayout *usual = makeCompactForm(this);
    auto *more = new QWidget(this);
    QFormLayout *advanced = makeCompactForm(more);
    for (const Option &option : m_settings.declaration().options)
        addField(option, option.advanced ? advanced : usual);
    more->hide();
    if (advanced->rowCount() > 0) {
        auto *toggle = named(new QToolButton, "moreOptions", tr("More options"));
        toggle->setText(tr("More options"));
        toggle->setIcon(themedIcon("more"));
        toggle->setIconSize({12, 12});
        toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        toggle->setAutoRaise(true);
        connect(toggle, &QToolButton::clicked, this, [toggle, more] {
            more->setVisible(more->isHidden());
            toggle->setIcon(themedIcon(more->isHidden() ? "more" : "less"));
        });
        usual->addRow(toggle);
        usual->addRow(more);
    }
    enableFields();
}

void OptionForm::addField(const Option &option, QFormLayout *layout)
{
    QWidget *editor = named(makeEditor(option), "option-" + toQt(option.name), toQt(option.label));
    QWidget *label = editor;
    if (option.isSwitch()) {
        layout->addRow(editor);
    } else if (option.choices.empty()) {
        addCompactRow(layout, toQt(option.label), editor);
        label = layout->labelForField(editor);
    } else {
        // A choice needs more room than a number, and takes all that its own label leaves.
        label = new QLabel(toQt(option.label));
        editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto *row = new QHBoxLayout;
        row->addWidget(label);
        row->addWidget(editor, 1);
        layout->addRow(row);
    }
    const QString help = toQt(fullHelp(option));
    for (QWidget *widget : {editor, label}) {
        widget->setToolTip(plainTip(help + "\n" + tr("On the command line: -%1").arg(toQt(option.flag))));
        widget->setAccessibleDescription(help);
        widget->installEventFilter(this);
    }
    m_fields.push_back({&option, editor, label});
}

QWidget *OptionForm::makeEditor(const Option &option)
{
    const auto store = [this, &option](auto value) { set(option, value); };
    return std::visit(
        Overloaded{
            [&](bool on) -> QWidget * {
                auto *box = new QCheckBox(toQt(option.label));
                box->setChecked(on);
                connect(box, &QCheckBox::toggled, this, [store](bool value) { store(value); });
                return box;
            },
            [&](const Choice &choice) -> QWidget * {
                auto *list = new QComboBox;

                for (const std::string &word : option.choices)
                    list->addItem(toQt(word).replace('-', ' '));
                list->setCurrentIndex(static_cast<int>(std::ranges::find(option.choices, choice.word) -
                                                       option.choices.begin()));
                connect(list, &QComboBox::currentIndexChanged, this,
                        [store, &option](int index) { store(Choice{option.choices[index]}); });
                return list;
            },
            [&](const ColumnNames &) { return makeColumnsEditor(option); },
            [&](std::int64_t whole) -> QWidget * {
                auto *box = new QSpinBox;
                // An option that can be unset is so one step below its range.
                box->setSpecialValueText(toQt(option.unset));
                box->setRange(static_cast<int>(option.minimum) - (option.unset.empty() ? 0 : 1),
                              static_cast<int>(option.maximum));
                box->setValue(static_cast<int>(whole));
                connect(box, &QSpinBox::valueChanged, this, [store, &option](int value) {
                    store(std::int64_t{value < option.minimum ? -1 : value});
                });
                return box;
            },
            [&](double number) -> QWidget * {
                auto *box = new NumberBox;
                const double margin = option.excludesLimits ? 1e-6 : 0;
                box->setSingleStep(option.maximum <= 1 || !option.unset.empty() ? 0.05 : 1);
                box->setSpecialValueText(toQt(option.unset));
                box->setRange(option.minimum + (option.unset.empty() ? margin : -box->singleStep()),
                              option.maximum - margin);
                box->setValue(number);
                connect(box, &QDoubleSpinBox::valueChanged, this,
                        [store, &option](double value) { store(value < option.minimum ? -1 : value); });
                return box;
            },
        },
        m_settings.value(option));
}

QWidget *OptionForm::makeColumnsEditor(const Option &option)
{
    auto *button = new QPushButton;
    const auto showCount = [this, &option, button] {
        const std::size_t count = m_settings.columns(option).size();
        button->setText(count == 0
                            ? (option.unset.empty() ? tr("All") : tr("By %1").arg(toQt(option.unset))) + u'…'
                            : tr("%1 chosen…").arg(count));
    };
    connect(button, &QPushButton::clicked, this, [this, &option, showCount] {
        if (const auto names = askForColumns(window(), option, m_columns, m_settings.columns(option))) {
            set(option, *names);
            showCount();
        }
    });
    showCount();
    return button;
}

void OptionForm::set(const Option &option, const OptionValue &value)
{
    m_settings.set(option, value);
    enableFields();
    emit changed();
}

void OptionForm::enableFields()
{
    for (const Field &field : m_fields) {
        field.editor->setEnabled(m_settings.applies(*field.option));
        field.label->setEnabled(m_settings.applies(*field.option));
    }
}

bool OptionForm::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::FocusIn)
        emit helpOffered(qobject_cast<QWidget *>(watched)->accessibleDescription());
    else if (event->type() == QEvent::FocusOut)
        emit helpOffered({});
    return false;
}

} // namespace coppice
