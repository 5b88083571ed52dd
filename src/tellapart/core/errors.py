"""The faults that tellapart expects. Each message names its cause and, where it can, a remedy."""

CHECK_FAILED, BAD_INPUT, INCOMPLETE = 1, 2, 3
"""Exit statuses."""


class InputError(Exception):
    """Bad usage or a bad file. The command stops with exit status 2."""


class StorageError(Exception):
    """Results could not be written, as on a full disk. The same command resumes."""


class Unmeasured(Exception):
    """This trial cannot be measured now, through no fault of the player. The next run retries."""


class PlayerStopped(Unmeasured):
    """No further call to this player can succeed in this run: a bad key, model name or quota."""


class BudgetReached(Unmeasured):
    """The call was never tried."""


class WastedCall(Unmeasured):
    """A call that may be billed gave nothing to grade. A retry would most likely do the same."""

    cost_usd: float | None = None


class TransientError(Exception):
    """One call went wrong in a way that may pass: a rate limit, a 5xx, a cut body, a timeout."""

    cost_usd: float | None = None

    def __init__(
        self, message: str, *, retry_after: float | None = None, may_be_billed: bool = False
    ) -> None:
        super().__init__(message)
        self.retry_after, self.may_be_billed = retry_after, may_be_billed
