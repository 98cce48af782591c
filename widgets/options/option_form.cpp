#include "widgets/options/option_form.h"

#include "core/support/overloaded.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QCheckBox>
#include <QEvent>
#include <QFormLayout>
#include <QSpinBox>
#include <QToolButton>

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

} // namespace

QFormLayout *makeCompactForm(QWidget *owner)
{
    auto *layout = new QFormLayout(owner);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(5);
    return layout;
}

OptionForm::OptionForm(Settings settings, QWidget *parent) : QWidget(parent), m_settings(std::move(settings))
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
    if (option.isSwitch()) {
        layout->addRow(editor);
    } else {
        editor->setMinimumWidth(70);
        editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        layout->addRow(toQt(option.label), editor);
    }
    QWidget *label = option.isSwitch() ? editor : layout->labelForField(editor);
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
            [&](std::int64_t whole) -> QWidget * {
                auto *box = new QSpinBox;
                box->setRange(static_cast<int>(option.minimum), static_cast<int>(option.maximum));
                box->setValue(static_cast<int>(whole));
                connect(box, &QSpinBox::valueChanged, this,
                        [store](int value) { store(std::int64_t{value}); });
                return box;
            },
            [&](double number) -> QWidget * {
                auto *box = new NumberBox;
                const double margin = option.excludesLimits ? 1e-6 : 0;
                box->setRange(option.minimum + margin, option.maximum - margin);
                box->setSingleStep(option.maximum <= 1 ? 0.05 : 1);
                box->setValue(number);
                connect(box, &QDoubleSpinBox::valueChanged, this, [store](double value) { store(value); });
                return box;
            },
        },
        m_settings.value(option));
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
