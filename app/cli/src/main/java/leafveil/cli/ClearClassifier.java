package leafveil.cli;

import java.io.IOException;
import java.util.List;
import leafveil.client.Classifier;
import leafveil.inference.cost.Cost;
import leafveil.inference.cost.Scheme;
import leafveil.inference.cost.Spent;
import leafveil.models.plan.Answer;
import leafveil.models.plan.Profile;
import leafveil.models.weights.ClearModel;

/** Runs a local model without cryptography, for its owner. */
record ClearClassifier(ClearModel model, Profile terms, String wanted, String notice) implements Classifier {
    @Override
    public Result classify(Input input) throws IOException {
        int[] values = input.of(terms);
        long start = System.nanoTime();
        Answer answer = model.answer(values, terms.release());
        Spent spent = Spent.time((System.nanoTime() - start) / 1e9);
        return new Result(
                terms,
                answer,
                new Cost(Scheme.GC, terms.relus(), false, Spent.NOTHING, Spent.NOTHING, spent, List.of()));
    }
}
