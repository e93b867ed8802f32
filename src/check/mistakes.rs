//! The mistakes that `check` can name.

use super::finding::say;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(into = "&str", try_from = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    Nan,
    NoDisplacement,
    NoSidewaysMotion,
    SidewaysReversed,
    NoHeight,
    NormalAtRest,
    NormalSignFlipped,
    NormalYLeftOut,
    #[strum(serialize = "x-z-swapped")]
    XzSwapped,
    ZUp,
    SinCosSwapped,
    WMissing,
    KMissing,
    #[strum(serialize = "factor-2-missing")]
    FactorTwoMissing,
    ExponentIgnored,
    PowerNotLowered,
    SineNotRaised,
    #[strum(serialize = "q-not-scaled")]
    RawQ,
    ClampMissing,
    WaveCountMissing,
    DisplacedPoint,
    TimeIgnored,
    TimeReversed,
    PiMissing,
    FirstWaveOnly,
    LastWaveOnly,
    FadeIgnored,
    QFromFadedA,
    RingCentreFolds,
    NormalPointsDown,
    NormalOutOfPhase,
    SlopeScaled,
    WaveMissing,
    SidewaysIgnored,
    Folds,
    Aliased,
    TimeJumps,
    ProductRule,
    InnerDerivative,
    NormalMovedAsPoint,
}

/// A mistake that the program has a model of, or one that an exercise has recorded.
#[derive(Clone, Debug, PartialEq, strum::Display, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum MistakeName {
    #[strum(transparent)]
    Modelled(Mistake),
    #[strum(transparent)]
    Recorded(String),
}

impl From<Mistake> for MistakeName {
    fn from(mistake: Mistake) -> MistakeName {
        MistakeName::Modelled(mistake)
    }
}

impl MistakeName {
    /// How a report names it.
    pub fn sentence(&self, explanation: &str) -> String {
        say("known-mistake", &[&self, &explanation])
    }
}

impl TryFrom<String> for Mistake {
    type Error = String;

    fn try_from(name: String) -> Result<Mistake, String> {
        crate::support::choices::Choice::named(&name)
    }
}

impl Mistake {
    /// For the exercises: what the shader does, and then what it should do.
    /// None for the mistakes that only `self_check` names. Those have their own words.
    pub fn explanation(self) -> Option<&'static str> {
        use Mistake::*;
        Some(match self {
            Nan => "the shader gives NaN or infinity. Look for 0 / 0, or pow or sqrt of a negative number",
            NoDisplacement => "every vertex is still at its rest position",
            NoSidewaysMotion => {
                "the vertices move only up and down. Equation 9 should also move x and z, by q A D cos(theta)"
            }
            SidewaysReversed => {
                "q A D cos(theta) is subtracted from x and z. It should be added, to gather the vertices under the crests"
            }
            NoHeight => "the vertices move sideways, but y stays 0",
            NormalAtRest => "the normal stays (0, 1, 0), also where the surface tilts",
            NormalSignFlipped => {
                "some or all of the normal's components have the wrong sign. It should point up, and lean downhill"
            }
            NormalYLeftOut => "the normal's y stays 1. Equation 12 should subtract q w A sin(theta) from it",
            XzSwapped => "x and z are swapped. In p and D, .x should be the world's x, and .y the world's z",
            ZUp => "z is used as up, as in the chapter. Here y should be up, and the water lies in x and z",
            SinCosSwapped => {
                "sin and cos are swapped. The height should use sin, and the slope and the sideways motion should use cos"
            }
            WMissing => "the derivative lacks the factor w. It should have it, because theta changes by w D per metre",
            KMissing => "the derivative lacks the factor k. The derivative of s^k should be k s^(k-1)",
            FactorTwoMissing => {
                "a factor of 2 or 1/2 is missing or extra. The height should be 2 A s^k, with s = (sin(theta) + 1) / 2, and in the slope those two factors cancel"
            }
            ExponentIgnored => "the exponent k is ignored, so this is the wave for k = 1",
            PowerNotLowered => "the derivative keeps s^k. It should have s^(k-1)",
            SineNotRaised => {
                "the sine is not raised by 1, so it dips below 0. In this mode a wave should span 0 to 2 A"
            }
            RawQ => "Q is used in place of q. It should be q = clamp(Q / (w A waveNum), 0, 1)",
            ClampMissing => "q is not clamped to 0..1, so low waves move too far sideways",
            WaveCountMissing => "q is not divided by waveNum",
            DisplacedPoint => "theta uses the displaced point. It should use the rest point p, for the normal too",
            TimeIgnored => "the time is ignored. Theta should have the term phi t",
            TimeReversed => "phi t is subtracted from theta. It should be added",
            PiMissing => "w is 2 / L, as some copies of the chapter print it. It should be 2 PI / L",
            FirstWaveOnly => "only the first wave is drawn. The loop should run up to waveNum",
            LastWaveOnly => "only the last wave counts. In the loop, use += or -=, so that the earlier waves are kept",
            FadeIgnored => "the fade is ignored. A should be multiplied by it",
            QFromFadedA => {
                "q is worked out from the faded A, so the sideways motion does not fade. It should use the whole A"
            }
            RingCentreFolds => {
                "a ring folds over at its centre. q should fade to 0 within one wavelength of the centre"
            }
            _ => return None,
        })
    }
}
