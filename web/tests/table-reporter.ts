/** Prints the benchmarks' rows under one heading, and nothing else but errors. */
export default class TableReporter {
  onBegin() {
    console.log('\n## The browser\n\n| | Measured | Target |\n|---|--:|---|');
  }

  onStdOut(text) {
    process.stdout.write(text);
  }

  onError({ message }) {
    console.error(message);
  }

  onTestEnd(_, { errors }) {
    errors.forEach(this.onError);
  }
}
