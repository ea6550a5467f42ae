package leafveil.models.families;

import java.util.List;
import java.util.function.IntFunction;
import leafveil.models.spec.Shape;

/** The kinds of network that can be trained. */
public enum Family {
    SPHYNX,
    SEESAW,
    VGG,
    RESNET;

    public static final int MIN_BUDGET = 4096;
    public static final int MAX_BUDGET = 327_680;

    /** From this budget on, the baselines start on the full grid. */
    private static final int ROOMY = 80_000;

    public static int requireBudget(int relus) {
        return ArchitectureSyntax.within("the ReLU budget", relus, MIN_BUDGET, MAX_BUDGET);
    }

    /** The family's usual design, as wide as a budget allows. */
    public Architecture within(int budget, Shape input) {
        return switch (this) {
            case SPHYNX -> Sphynx.within(budget, input);
            case SEESAW -> widest(Seesaw::usual, budget, input);
            case VGG ->
                widest(
                        channels -> new Vgg(channels, budget < ROOMY ? List.of(1, 2, 4, 6) : List.of(2, 4, 6)),
                        budget,
                        input);
            case RESNET -> widest(channels -> new ResNet(channels, budget < ROOMY ? 2 : 1), budget, input);
        };
    }

    /** These designs' ReLUs are in proportion to their width. */
    private static Architecture widest(IntFunction<Architecture> design, int budget, Shape input) {
        return design.apply(budget / design.apply(1).relus(input));
    }

    @Override
    public String toString() {
        return ArchitectureSyntax.of(this);
    }
}
