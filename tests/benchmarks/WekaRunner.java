import java.io.BufferedReader;
import java.io.FileReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import weka.associations.Associator;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.core.Instances;
import weka.core.OptionHandler;
import weka.core.Utils;

/**
 * Times Weka (3.6, or 3.8 and later) as a black box, in one JVM for many jobs.
 *
 * A job is a line "VERB<tab>FILE.arff<tab>CLASS OPTIONS", where VERB is load, train or evaluate (ten folds).
 * Its answer is a line with the wall and CPU seconds, or "error" and why. The CPU time is that of the
 * working thread, so Weka is not charged for compiling or for collecting garbage.
 */
public class WekaRunner {
  static final Map<String, SoftReference<Instances>> tables = new HashMap<>();

  public static void main(String[] args) throws Exception {
    PrintStream answers = System.out;
    System.setOut(System.err); // some learners print
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = jobs.readLine()) != null; ) {
      String[] job = line.split("\t");
      try {
        answers.println(time(job[0], job[1], job[2]));
      } catch (Exception | StackOverflowError | OutOfMemoryError | LinkageError refusal) {
        answers.println("error " + refusal.toString().lines().findFirst().orElse(""));
      }
    }
  }

  static Instances load(String file) throws Exception {
    try (BufferedReader reader = new BufferedReader(new FileReader(file))) {
      Instances data = new Instances(reader);
      tables.put(file, new SoftReference<>(data));
      return data;
    }
  }

  static Object create(String spec) throws Exception {
    String[] words = Utils.splitOptions(spec);
    Object learner = Class.forName(words[0]).getDeclaredConstructor().newInstance();
    if (words.length > 1) ((OptionHandler) learner).setOptions(Arrays.copyOfRange(words, 1, words.length));
    return learner;
  }

  static String time(String verb, String file, String spec) throws Exception {
    Instances data = tables.containsKey(file) ? tables.get(file).get() : null;
    if (data == null) data = load(file);
    Object learner = create(spec);
    data.setClassIndex(learner instanceof Classifier ? data.numAttributes() - 1 : -1);

    long cpu = cpuTime(), start = System.nanoTime();
    if (verb.equals("load")) load(file);
    else if (learner instanceof Associator) ((Associator) learner).buildAssociations(data);
    else if (verb.equals("train")) ((Classifier) learner).buildClassifier(data);
    else new Evaluation(data).crossValidateModel((Classifier) learner, data, 10, new Random(1));
    return (System.nanoTime() - start) / 1e9 + " " + (cpuTime() - cpu) / 1e9;
  }

  static long cpuTime() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}
